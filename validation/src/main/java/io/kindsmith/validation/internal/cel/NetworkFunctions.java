package io.kindsmith.validation.internal.cel;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;

import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import io.kindsmith.validation.internal.text.Cidr;
import io.kindsmith.validation.internal.text.Formats;
import io.kindsmith.validation.internal.text.GoUrl;
import io.kindsmith.validation.internal.text.IpAddress;

/** Kubernetes' URL, IP and CIDR libraries. */
final class NetworkFunctions {
    private static final Library.Type<String> TEXT = Library.TEXT;
    private static final Library.Type<GoUrl> URL_TYPE = Library.Type.opaque("kubernetes.URL", GoUrl.class);
    private static final Library.Type<IpAddress> IP = Library.Type.opaque("net.IP", IpAddress.class);
    private static final Library.Type<Cidr> CIDR = Library.Type.opaque("net.CIDR", Cidr.class);

    private NetworkFunctions() {}

    static void addTo(Library library) {
        library.function("url", TEXT, URL_TYPE.cel(), NetworkFunctions::url);
        library.function("isURL", TEXT, BOOL, text -> Formats.accepts("uri", text));
        library.method(URL_TYPE, "getScheme", STRING, GoUrl::scheme);
        library.method(URL_TYPE, "getHost", STRING, GoUrl::host);
        library.method(URL_TYPE, "getHostname", STRING, GoUrl::hostname);
        library.method(URL_TYPE, "getPort", STRING, GoUrl::port);
        library.method(URL_TYPE, "getEscapedPath", STRING, GoUrl::escapedPath);
        library.method(URL_TYPE, "getQuery", MapType.create(STRING, ListType.create(STRING)), GoUrl::query);

        library.function("ip", TEXT, IP.cel(), IpAddress::parse);
        library.function("isIP", TEXT, BOOL, text -> Formats.parses(IpAddress::parse, text));
        library.function(
                "ip.isCanonical",
                TEXT,
                BOOL,
                text -> IpAddress.parse(text).toString().equals(text));
        library.function("string", IP, STRING, IpAddress::toString);
        library.method(IP, "family", INT, IpAddress::family);
        library.method(IP, "isUnspecified", BOOL, ip -> ip.address().isAnyLocalAddress());
        library.method(IP, "isLoopback", BOOL, ip -> ip.address().isLoopbackAddress());
        library.method(IP, "isLinkLocalMulticast", BOOL, ip -> ip.address().isMCLinkLocal());
        library.method(IP, "isLinkLocalUnicast", BOOL, ip -> ip.address().isLinkLocalAddress());
        library.method(IP, "isGlobalUnicast", BOOL, IpAddress::isGlobalUnicast);

        library.function("cidr", TEXT, CIDR.cel(), Cidr::parse);
        library.function("isCIDR", TEXT, BOOL, text -> Formats.parses(Cidr::parse, text));
        library.function("string", CIDR, STRING, Cidr::toString);
        library.method(CIDR, "containsIP", IP, BOOL, Cidr::contains);
        library.method(CIDR, "containsIP", TEXT, BOOL, (cidr, text) -> cidr.contains(IpAddress.parse(text)));
        library.method(CIDR, "containsCIDR", CIDR, BOOL, Cidr::contains);
        library.method(CIDR, "containsCIDR", TEXT, BOOL, (cidr, text) -> cidr.contains(Cidr.parse(text)));
        library.method(CIDR, "ip", IP.cel(), Cidr::ip);
        library.method(CIDR, "masked", CIDR.cel(), Cidr::masked);
        library.method(CIDR, "prefixLength", INT, cidr -> (long) cidr.prefixLength());
    }

    private static GoUrl url(String text) {
        try {
            return GoUrl.parse(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("URL parse error during conversion from string: " + e.getMessage(), e);
        }
    }
}
