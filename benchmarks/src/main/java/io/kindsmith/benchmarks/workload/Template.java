package io.kindsmith.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One recorded version of an object, cut at the few places where a replay writes something of its own. */
final class Template {
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");
    private static final String FIELDS = "\"fieldsV1\":{";

    /** In the order of the groups that find them. */
    private enum Slot {
        RESOURCE_VERSION,
        NAME_SUFFIX,
        UID_PREFIX,
        OWN_FIELD
    }

    private final List<byte[]> parts = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();

    /**
     * Moves every timestamp {@code age} seconds back. A recording takes minutes, so its objects would otherwise have far
     * more timestamps in common than a cluster's do.
     */
    Template(String recorded, String name, String uid, long age) {
        String json = TIME.matcher(recorded)
                .replaceAll(
                        time -> Instant.parse(time.group()).minusSeconds(age).toString());
        Matcher place = Pattern.compile("\"resourceVersion\":\"(\\d+)|\"name\":\"" + Pattern.quote(name) + "()(?=\")"
                        + "|\"uid\":\"(" + uid.substring(0, 8) + ")(?=" + uid.substring(8) + ")|"
                        + Pattern.quote(FIELDS) + "()")
                .matcher(json);
        int from = 0;
        while (place.find()) {
            for (int group = 1; group <= place.groupCount(); group++) {
                Slot slot = Slot.values()[group - 1];
                if (place.start(group) >= 0) {
                    // A copy's number replaces four digits of the UID.
                    parts.add(json.substring(from, slot == Slot.UID_PREFIX ? place.end(group) - 4 : place.start(group))
                            .getBytes(UTF_8));
                    slots.add(slot);
                    from = place.end(group);
                }
            }
        }
        parts.add(json.substring(from).getBytes(UTF_8));
    }

    static String nameOfCopy(String name, int copy) {
        return copy == 0 ? name : name + "-" + copy;
    }

    /** With {@code distinct}, each fieldsV1 tree gains a field that no other has. */
    void write(ByteArrayOutputStream out, int copy, long resourceVersion, boolean distinct) {
        for (int i = 0; i < slots.size(); i++) {
            out.writeBytes(parts.get(i));
            String filling = switch (slots.get(i)) {
                case RESOURCE_VERSION -> Long.toString(resourceVersion);
                case NAME_SUFFIX -> nameOfCopy("", copy);
                case UID_PREFIX -> Integer.toHexString(0x1000 + copy);
                case OWN_FIELD -> distinct ? "\"f:x" + resourceVersion + "\":{}," : "";
            };
            out.writeBytes(filling.getBytes(UTF_8));
        }
        out.writeBytes(parts.get(slots.size()));
    }
}
