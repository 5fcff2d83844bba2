package io.kindsmith.validation.internal.text;

import com.google.common.net.InetAddresses;
import java.net.Inet4Address;
import java.net.InetAddress;

/** An IPv4 or IPv6 address. Nothing here looks a name up. */
public record IpAddress(InetAddress address) {
    /** Guava would also take a zone, and digits of other scripts. */
    static boolean isValid(String text) {
        return text.matches("[0-9a-fA-F:.]{2,45}") && InetAddresses.isInetAddress(text);
    }

    /** Reads an address as CEL's functions do, or throws {@link IllegalArgumentException}. */
    public static IpAddress parse(String text) {
        int zone = text.indexOf('%');
        if (zone > 0 && zone < text.length() - 1 && text.contains(":") && isValid(text.substring(0, zone))) {
            throw new IllegalArgumentException("IP address " + GoText.quote(text) + " with zone value is not allowed");
        }
        if (!isValid(text)) {
            throw new IllegalArgumentException(
                    "IP Address %1$s parse error during conversion from string: ParseAddr(%1$s): unable to parse IP"
                            .formatted(GoText.quote(text)));
        }
        InetAddress address = InetAddresses.forString(text);
        if (address instanceof Inet4Address && text.contains(":")) {
            throw new IllegalArgumentException("IPv4-mapped IPv6 address " + GoText.quote(text) + " is not allowed");
        }
        return new IpAddress(address);
    }

    public long family() {
        return address instanceof Inet4Address ? 4 : 6;
    }

    int bits() {
        return address instanceof Inet4Address ? 32 : 128;
    }

    public boolean isGlobalUnicast() {
        return !(address.isAnyLocalAddress()
                || address.isLoopbackAddress()
                || address.isMulticastAddress()
                || address.isLinkLocalAddress()
                || toString().equals("255.255.255.255"));
    }

    /** Returns the canonical form, that of RFC 5952. */
    @Override
    public String toString() {
        return InetAddresses.toAddrString(address);
    }
}
