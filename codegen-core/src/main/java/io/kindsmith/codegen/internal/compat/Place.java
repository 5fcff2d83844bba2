package io.kindsmith.codegen.internal.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.codegen.internal.input.schema.InputFiles;
import io.kindsmith.yaml.internal.Node;
import java.net.URLEncoder;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A kind, one of its versions, or a field of that, at which findings are reported.
 *
 * @param version empty for the whole CRD
 * @param path such as {@code .spec.ports[].name}; empty for the whole object
 */
record Place(String group, String kind, String version, String path, List<Finding> findings) {
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w-]+");
    private static final Pattern PLAIN_DETAIL = Pattern.compile("[\\w.:=+/\"-]{0,60}");

    static Place of(Crd crd, List<Finding> findings) {
        return new Place(crd.group(), crd.kind(), "", "", findings);
    }

    Place version(String name) {
        return new Place(group, kind, name, "", findings);
    }

    Place field(String name) {
        return step(
                PLAIN_NAME.matcher(name).matches()
                        ? "." + name
                        : "['" + URLEncoder.encode(name, UTF_8).replace("%2F", "/") + "']");
    }

    Place items() {
        return step("[]");
    }

    /** Returns the place of a map's values, or of the fields that an object does not declare. */
    Place otherFields() {
        return step(".*");
    }

    private Place step(String step) {
        return new Place(group, kind, version, path + step, findings);
    }

    void report(Rule rule, Node at, String message) {
        report(rule, "", at, message);
    }

    /**
     * Adds a finding.
     *
     * @param detail what tells this change from others under the same rule at this place, such as the new limit
     */
    void report(Rule rule, String detail, Node at, String message) {
        String subject = group + "/" + (version.isEmpty() ? "" : version + "/") + kind + path;
        String id = (rule.tag + " " + subject + " " + plain(detail)).strip();
        String name = (kind + " " + version).strip()
                + (path.isEmpty() ? "" : ", " + path.substring(path.startsWith(".") ? 1 : 0));
        findings.add(new Finding(InputFiles.position(at.location()), rule.tag, rule.breaks, id, name + ": " + message));
    }

    /** A checksum stands for text that would be hard to copy into a POM, such as a CEL rule. */
    private static String plain(String detail) {
        return PLAIN_DETAIL.matcher(detail).matches()
                ? detail
                : "#"
                        + UUID.nameUUIDFromBytes(detail.getBytes(UTF_8))
                                .toString()
                                .substring(0, 8);
    }
}
