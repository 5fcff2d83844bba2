package io.kindsmith.validation.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A URL as Go's {@code net/url} reads it, which takes much that {@link java.net.URI} refuses, such as a space in a path.
 *
 * @param host with its port, if it has one
 * @param rawPath as it was written
 */
public record GoUrl(String scheme, String userInfo, String host, String rawPath, String rawQuery, String fragment) {
    private static final Pattern SCHEME = Pattern.compile("^([A-Za-z][A-Za-z0-9+.-]*):");
    private static final Pattern BAD_ESCAPE =
            Pattern.compile("%([0-9a-fA-F]?$|[^0-9a-fA-F].?|[0-9a-fA-F][^0-9a-fA-F])");
    private static final Pattern ESCAPED_ASCII = Pattern.compile("%([013-7][0-9a-fA-F]|2[0-46-9a-fA-F])");
    private static final Pattern BAD_IN_HOST = Pattern.compile("[ #/?@\\\\^`{|}]");
    private static final Pattern USER_INFO = Pattern.compile("[-A-Za-z0-9._:~!$&'()*+,;=%@]*");
    private static final Pattern ESCAPED_PATH = Pattern.compile("[-A-Za-z0-9._~!$&'()*+,;=:@\\[\\]%/]*");
    private static final Pattern PLAIN_IN_PATH = Pattern.compile("[-A-Za-z0-9._~$&+,/:;=@]");

    /** Reads an absolute URL or an absolute path, or throws {@link IllegalArgumentException}. It knows no fragment. */
    public static GoUrl parseRequestUri(String text) {
        return parse(text, text, true, "");
    }

    /** As {@link #parseRequestUri}, but sets a fragment apart and takes {@code //host} for a host. */
    public static GoUrl parse(String text) {
        parseRequestUri(text);
        List<String> parts = cut(text, '#');
        return parse(text, parts.get(0), false, parts.get(1));
    }

    private static GoUrl parse(String whole, String text, boolean request, String fragment) {
        try {
            return split(text, request, unescape(fragment));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("parse " + GoText.quote(whole) + ": " + e.getMessage(), e);
        }
    }

    private static GoUrl split(String text, boolean request, String fragment) {
        require(text.chars().noneMatch(c -> c < ' ' || c == 0x7f), "net/url: invalid control character in URL");
        require(!text.isEmpty(), "empty url");
        require(!text.startsWith(":"), "missing protocol scheme");
        Matcher start = SCHEME.matcher(text);
        String scheme = start.find() ? start.group(1).toLowerCase(Locale.ROOT) : "";
        List<String> parts = cut(text.substring(scheme.isEmpty() ? 0 : scheme.length() + 1), '?');
        String path = parts.get(0);
        if (!path.startsWith("/") && !text.equals("*")) {
            require(!scheme.isEmpty(), "invalid URI for request");
            return new GoUrl(scheme, "", "", "", parts.get(1), fragment);
        }
        String authority = "";
        if (path.startsWith("//") && (!scheme.isEmpty() || (!request && !path.startsWith("///")))) {
            authority = cut(path.substring(2), '/').get(0);
            path = path.substring(2 + authority.length());
        }
        int at = authority.lastIndexOf('@');
        String host = parseHost(authority.substring(at + 1));
        String userInfo = authority.substring(0, Math.max(at, 0));
        require(USER_INFO.matches(userInfo), "net/url: invalid userinfo");
        checkEscapes(path);
        return new GoUrl(scheme, unescape(userInfo), host, path, parts.get(1), fragment);
    }

    private static String parseHost(String host) {
        int portStart = host.lastIndexOf(':');
        if (host.startsWith("[")) {
            require(host.contains("]"), "missing ']' in host");
            portStart = host.lastIndexOf(']') + 1;
            String address = cut(host.substring(1, portStart - 1), '%').get(0);
            require(address.contains(":") && IpAddress.isValid(address), "invalid IP-literal");
        }
        String port = portStart < 0 ? "" : host.substring(portStart);
        require(port.matches("(:\\d*)?"), "invalid port " + GoText.quote(port) + " after host");
        Matcher escape = ESCAPED_ASCII.matcher(host);
        if (escape.find()) {
            throw new IllegalArgumentException("invalid URL escape " + GoText.quote(escape.group()));
        }
        Matcher bad = BAD_IN_HOST.matcher(host);
        if (bad.find()) {
            throw new IllegalArgumentException("invalid character " + GoText.quote(bad.group()) + " in host name");
        }
        return unescape(host);
    }

    /** Returns the host without its port, and an IPv6 address without its brackets. */
    public String hostname() {
        String name = host.replaceFirst(":\\d*$", "");
        return name.startsWith("[") && name.endsWith("]") ? name.substring(1, name.length() - 1) : name;
    }

    public String port() {
        String port = host.substring(host.lastIndexOf(':') + 1);
        return host.contains(":") && port.matches("\\d+") ? port : "";
    }

    /** Returns the path as it was written if that needs no more escapes, and otherwise escaped afresh. */
    public String escapedPath() {
        if (ESCAPED_PATH.matches(rawPath)) {
            return rawPath;
        }
        StringBuilder escaped = new StringBuilder();
        for (byte each : unescape(rawPath).getBytes(UTF_8)) {
            String character = Character.toString(each & 0xff);
            escaped.append(PLAIN_IN_PATH.matches(character) ? character : "%%%02X".formatted(each));
        }
        return escaped.toString();
    }

    /** Returns the values of each parameter. Malformed ones are left out. */
    public Map<String, List<String>> query() {
        Map<String, List<String>> query = new LinkedHashMap<>();
        for (String parameter : Splitter.on('&').omitEmptyStrings().split(rawQuery)) {
            if (!parameter.contains(";") && !BAD_ESCAPE.matcher(parameter).find()) {
                List<String> parts = cut(parameter.replace('+', ' '), '=');
                query.computeIfAbsent(unescape(parts.get(0)), name -> new ArrayList<>())
                        .add(unescape(parts.get(1)));
            }
        }
        return query;
    }

    private static String unescape(String text) {
        checkEscapes(text);
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    private static void checkEscapes(String text) {
        Matcher bad = BAD_ESCAPE.matcher(text);
        if (bad.find()) {
            throw new IllegalArgumentException("invalid URL escape " + GoText.quote(bad.group()));
        }
    }

    /** Returns what is before the first separator, and what is after it. */
    private static List<String> cut(String text, char separator) {
        int at = text.indexOf(separator);
        return at < 0 ? List.of(text, "") : List.of(text.substring(0, at), text.substring(at + 1));
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
