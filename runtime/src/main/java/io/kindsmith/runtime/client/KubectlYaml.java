package io.kindsmith.runtime.client;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.ConstructNode;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.CoreSchema;
import org.snakeyaml.engine.v2.schema.Schema;

/** YAML as kubectl reads it: {@code yes} is true, {@code 0644} is octal, and merge keys work. */
final class KubectlYaml implements Schema {
    private static final Pattern TRUE = Pattern.compile("y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE");
    private static final Pattern FALSE = Pattern.compile("n|N|no|No|NO|off|Off|OFF|false|False|FALSE");
    private static final Pattern INTEGER =
            Pattern.compile("[-+]?(0[0-7_]*|0o[0-7][0-7_]*|0b[01][01_]*|0x\\p{XDigit}[\\p{XDigit}_]*|[1-9][0-9_]*)");

    private final Schema core = new CoreSchema();

    private KubectlYaml() {}

    static Load loader() {
        return new Load(LoadSettings.builder()
                .setSchema(new KubectlYaml())
                .setCodePointLimit(Integer.MAX_VALUE)
                .build());
    }

    @Override
    public ScalarResolver getScalarResolver() {
        ScalarResolver rest = core.getScalarResolver();
        return (value, plain) -> {
            if (plain && (TRUE.matcher(value).matches() || FALSE.matcher(value).matches())) {
                return Tag.BOOL;
            }
            if (plain && INTEGER.matcher(value).matches()) {
                return Tag.INT;
            }
            Tag tag = rest.resolve(value, plain);
            // 089 is no octal number, and ${NAME} is only text.
            return tag.equals(Tag.INT) ? Tag.FLOAT : tag.equals(Tag.ENV_TAG) ? Tag.STR : tag;
        };
    }

    @Override
    public Map<Tag, ConstructNode> getSchemaTagConstructors() {
        Map<Tag, ConstructNode> constructors = new HashMap<>(core.getSchemaTagConstructors());
        constructors.put(Tag.BOOL, node -> TRUE.matcher(text(node)).matches());
        constructors.put(Tag.INT, node -> integer(text(node).replace("_", "")));
        return constructors;
    }

    private static String text(Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    private static Number integer(String text) {
        String unsigned = text.replaceFirst("^[-+]", "");
        int radix = unsigned.startsWith("0x") ? 16 : unsigned.startsWith("0b") ? 2 : unsigned.startsWith("0") ? 8 : 10;
        BigInteger magnitude = new BigInteger(unsigned.replaceFirst("^0[xbo]", ""), radix);
        BigInteger value = text.startsWith("-") ? magnitude.negate() : magnitude;
        if (value.bitLength() < Integer.SIZE) {
            return value.intValue();
        }
        return value.bitLength() < Long.SIZE ? Long.valueOf(value.longValue()) : value;
    }
}
