package io.kindsmith.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorTest {
    private static final Map<String, String> LABELS = Map.of("app", "web", "size", "10", "blank", "", "a.io/b", "c");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            app=web | true
            app==web | true
            app = db | false
            app!=db | true
            gone!=db | true
            gone=db | false
            app in (db, web) | true
            gone in (db) | false
            app notin (db,web) | false
            gone notin (db) | true
            app | true
            gone | false
            !gone | true
            ! app | false
            size>9 | true
            size>10 | false
            size<9223372036854775807 | true
            app>1 | false
            app<1 | false
            gone<1 | false
            blank= | true
            blank in () | true
            app= | false
            a.io/b=c | true
            app=web,size>9,!gone | true
            app=web,size>10 | false
            in in (in) | false
            """)
    void matchesAsTheServerDoes(String text, boolean matches) {
        Selector selector = Selector.parse(text);
        assertThat(selector.matches(LABELS)).isEqualTo(matches);
        assertThat(Selector.parse(selector.toString())).isEqualTo(selector);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a=b,",
                ",a",
                "a b",
                "a=b=c",
                "!a=b",
                "a in b",
                "a in (b",
                "a>x",
                "a>",
                "-a",
                "a/b/c",
                "A.io/b",
                "/b",
                "a=b c",
                "a=-b",
                "a in (b c)",
                "a<9223372036854775808"
            })
    void refusesMalformedText(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Selector.parse(text));
    }

    @Test
    void limitsNamesAndValuesTo63Characters() {
        String longest = "x".repeat(63);
        assertThat(Selector.of(longest, longest).matches(Map.of(longest, longest)))
                .isTrue();
        assertThatIllegalArgumentException().isThrownBy(() -> Selector.of(longest + "x", "v"));
        assertThatIllegalArgumentException().isThrownBy(() -> Selector.of("k", longest + "x"));
    }

    @Test
    void aValueCannotAddATerm() {
        assertThatIllegalArgumentException().isThrownBy(() -> Selector.of("app", "web,tier=db"));
        assertThat(FieldSelector.equal("metadata.name", "a,b=c\\")).hasToString("metadata.name=a\\,b\\=c\\\\");
    }

    @Test
    void emptySelectsEverythingAndNullNothing() {
        assertThat(Selector.parse(" ").matches(Map.of())).isTrue();
        assertThat(Selector.from(new LabelSelector()).matches(LABELS)).isTrue();
        assertThat(Selector.from(null).matches(Map.of())).isFalse();
        assertThat(Selector.parse(Selector.from(null).toString()).matches(Map.of("nothing", "")))
                .isFalse();
    }

    @Test
    void convertsExpressionsAndPrintsThemSorted() {
        LabelSelector source = new LabelSelectorBuilder()
                .addToMatchLabels("e", "f")
                .addToMatchExpressions(new LabelSelectorRequirement("d", "DoesNotExist", List.of()))
                .addToMatchExpressions(new LabelSelectorRequirement("c", "Exists", List.of()))
                .addToMatchExpressions(new LabelSelectorRequirement("b", "NotIn", List.of("x")))
                .addToMatchExpressions(new LabelSelectorRequirement("a", "In", List.of("z", "y")))
                .build();
        assertThat(Selector.from(source)).hasToString("a in (y,z),b notin (x),c,!d,e=f");
        assertThat(Selector.from(Selector.from(source).toLabelSelector())).isEqualTo(Selector.from(source));
    }

    @Test
    void aSelectorFieldHoldsEveryTermButAComparison() {
        assertThat(Selector.from(Selector.parse("a=1,a=2,b!=3").toLabelSelector()))
                .hasToString("a in (2),a=1,b notin (3)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Selector.parse("a>1").toLabelSelector())
                .withMessageContaining("a>1");
    }

    @ParameterizedTest
    @CsvSource({"In,", "NotIn,", "Exists,x", "DoesNotExist,x", "Gt,1"})
    void refusesOtherExpressions(String operator, String value) {
        LabelSelector source = new LabelSelectorBuilder()
                .addToMatchExpressions(
                        new LabelSelectorRequirement("a", operator, value == null ? List.of() : List.of(value)))
                .build();
        assertThatIllegalArgumentException().isThrownBy(() -> Selector.from(source));
    }

    @Test
    void readsFieldSelectorsWithTheirEscapes() {
        assertThat(FieldSelector.parse("b==x\\,y\\=\\\\,a!=,c=d"))
                .isEqualTo(FieldSelector.notEqual("a", "")
                        .and(FieldSelector.equal("b", "x,y=\\"))
                        .and(FieldSelector.equal("c", "d")));
        assertThat(FieldSelector.parse("")).isEqualTo(FieldSelector.everything());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "a in (b)", "a=b=c", "a=b\\n", "a=b\\", "=b"})
    void refusesMalformedFieldSelectors(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> FieldSelector.parse(text));
    }
}
