package io.kindsmith.validation.internal.text;

import com.google.common.net.InetAddresses;
import java.math.BigInteger;

/** An address with a prefix length. The bits after the prefix are kept. */
public record Cidr(IpAddress ip, int prefixLength) {
    private static final String FAILED = "network address parse error during conversion from string: ";

    /** Throws {@link IllegalArgumentException} if the text is no CIDR. */
    public static Cidr parse(String text) {
        int slash = text.lastIndexOf('/');
        if (slash < 0) {
            throw refusal(text, "no '/'");
        }
        String address = text.substring(0, slash);
        if (!IpAddress.isValid(address)) {
            throw refusal(text, "ParseAddr(" + GoText.quote(address) + "): unable to parse IP");
        }
        IpAddress ip = IpAddress.parse(address);
        String length = text.substring(slash + 1);
        if (!length.matches("0|[1-9]\\d{0,8}")) {
            throw refusal(text, "bad bits after slash: " + GoText.quote(length));
        } else if (Integer.parseInt(length) > ip.bits()) {
            throw refusal(text, "prefix length out of range");
        }
        return new Cidr(ip, Integer.parseInt(length));
    }

    private static IllegalArgumentException refusal(String text, String why) {
        return new IllegalArgumentException(FAILED + FAILED + "netip.ParsePrefix(" + GoText.quote(text) + "): " + why);
    }

    /** Returns this with the bits after the prefix cleared. */
    public Cidr masked() {
        int rest = ip.bits() - prefixLength;
        BigInteger network =
                InetAddresses.toBigInteger(ip.address()).shiftRight(rest).shiftLeft(rest);
        return new Cidr(
                new IpAddress(
                        ip.family() == 4
                                ? InetAddresses.fromIPv4BigInteger(network)
                                : InetAddresses.fromIPv6BigInteger(network)),
                prefixLength);
    }

    public boolean contains(IpAddress other) {
        return other.family() == ip.family()
                && new Cidr(other, prefixLength).masked().equals(masked());
    }

    public boolean contains(Cidr other) {
        return prefixLength <= other.prefixLength && contains(other.ip);
    }

    @Override
    public String toString() {
        return ip + "/" + prefixLength;
    }
}
