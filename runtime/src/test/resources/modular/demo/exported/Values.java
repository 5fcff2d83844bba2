package demo.exported;

import com.fasterxml.jackson.annotation.JsonValue;

public final class Values {
    private Values() {}

    public record Plain(String text) {}

    public enum Shy {
        ONE;

        @JsonValue
        String value() {
            return "one";
        }
    }
}
