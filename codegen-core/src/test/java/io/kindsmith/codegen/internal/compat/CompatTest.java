package io.kindsmith.codegen.internal.compat;

import static io.kindsmith.codegen.internal.compat.Changes.SIZE;
import static io.kindsmith.codegen.internal.compat.Changes.crd;
import static io.kindsmith.codegen.internal.compat.Changes.file;
import static io.kindsmith.codegen.internal.compat.Changes.findings;
import static io.kindsmith.codegen.internal.compat.Changes.ids;
import static io.kindsmith.codegen.internal.compat.Changes.version;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompatTest {
    private static final String V1 = version("v1", true, SIZE);
    private static final String WEBHOOK = "  conversion: {strategy: Webhook}\n";

    @TempDir
    Path folder;

    static Set<String> changes() {
        return Changes.FIELDS.keySet();
    }

    @ParameterizedTest
    @MethodSource("changes")
    void judgesAChangeToAField(String name) {
        Node change = Changes.FIELDS.get(name);
        String old = withSpec(Json.canonical(change.get("old")));
        String now = withSpec(Json.canonical(change.get("new")));

        Compat.Outcome report = compare(old, now);

        assertThat(ids(report))
                .map(id -> id.replace("example.com/v1/Widget.spec", "$").replaceAll("#\\p{XDigit}{8}$", "#*"))
                .containsExactlyInAnyOrderElementsOf(Json.texts(change.get("finds")));
        assertThat(ids(report)).noneMatch(id -> id.matches(".*[<>&,].*"));
        assertThat(ids(compare(now, now))).isEmpty();
        assertThat(ids(compare(old, now, ids(report).toArray(String[]::new)))).isEmpty();
    }

    /** The server's answers, which {@link RealServerCompatTest} checks, are the evidence for each verdict. */
    @ParameterizedTest
    @MethodSource("changes")
    void aBreakHasAWitnessAndAWideningHasNone(String name) {
        Node change = Changes.FIELDS.get(name);
        List<Node> applied = Json.list(change.get("applied"));
        boolean harms = change.get("refused") != null
                || change.get("changed") != null
                || (!applied.isEmpty() && !Json.same(applied.get(2), applied.get(3)));

        Compat.Outcome report =
                compare(withSpec(Json.canonical(change.get("old"))), withSpec(Json.canonical(change.get("new"))));

        if (findings(report).isEmpty()) {
            assertThat(harms).isFalse();
            assertThat(change.get("kept") != null || !applied.isEmpty()).isTrue();
        }
        assertThat(report.breaks())
                .allMatch(finding -> harms || (finding.tag().equals("TypeChanged") && change.get("admitted") != null));
    }

    static Stream<String> keywordsOfKubernetes() {
        return Arrays.stream(JSONSchemaProps.class.getDeclaredFields())
                .map(field -> field.getAnnotation(JsonProperty.class))
                .filter(Objects::nonNull)
                .map(JsonProperty::value);
    }

    /** A keyword has a case in changes.yaml, or else any change to it is a warning. */
    @ParameterizedTest
    @MethodSource("keywordsOfKubernetes")
    void noKeywordPassesInSilence(String keyword) {
        if (!Changes.allFields("new").contains('"' + keyword + "\":")) {
            Node old = node("{type: object}");
            Node now = node("{type: object, '" + keyword + "': a}");
            List<Finding> findings = new ArrayList<>();

            SchemaComparison.compare(
                    SchemaNode.root(old), SchemaNode.root(now), new Place("example.com", "Widget", "v1", "", findings));

            assertThat(findings).extracting(Finding::tag).containsExactly("UnknownChange");
        }
    }

    @Test
    void aMisspeltKeywordOrAValueOfTheWrongTypeIsAWarning() {
        assertThat(ids(compare(withSpec("{type: string}"), withSpec("{type: string, maxlength: 3, minLength: '3'}"))))
                .containsExactly(
                        "UnknownChange example.com/v1/Widget.spec maxlength=3",
                        "UnknownChange example.com/v1/Widget.spec minLength=\"3\"");
    }

    @Test
    void aFindingNamesTheFileLineKindVersionAndField() {
        String schema = "{type: object, properties: {ports: {type: array, items: {type: integer,\n%s maximum: %d}}}}";
        String indent = " ".repeat(12);

        Compat.Outcome report = compare(withSpec(schema.formatted(indent, 9)), withSpec(schema.formatted(indent, 5)));

        assertThat(report.breaks())
                .singleElement()
                .hasToString("new.yaml:18:23: [LimitTightened] Widget v1, spec.ports[]: \"maximum\" was 9 and is now 5,"
                        + " so values that were valid are refused");
    }

    @Test
    void anAcceptanceCoversOneChangeAndIsStaleWithoutIt() {
        String old = withSpec("{type: integer, maximum: 9}");
        String accepted = "LimitTightened example.com/v1/Widget.spec maximum=5";

        Compat.Outcome same =
                compare(old, withSpec("{type: integer, maximum: 5}"), "\n " + accepted.replace(" ", "\n\t "), " ");
        Compat.Outcome further = compare(old, withSpec("{type: integer, maximum: 4}"), accepted);

        assertThat(same).isEqualTo(new Compat.Outcome(1, List.of(), List.of(), 1, List.of()));
        assertThat(further.breaks()).hasSize(1);
        assertThat(further.staleAcceptances()).containsExactly(accepted);
    }

    @Test
    void aRuleWhoseTextIsTheSameButNowRunsOnCreateIsNew() {
        String schema = "{type: integer, x-kubernetes-validations: [{rule: 'oldSelf != null', optionalOldSelf: %s}]}";

        assertThat(compare(withSpec(schema.formatted(false)), withSpec(schema.formatted(true)))
                        .warnings())
                .extracting(Finding::tag)
                .containsExactly("CelRuleAdded");
    }

    @Test
    void aNewKindVersionAliasOrColumnPasses() {
        String now = crd(
                                "example.com",
                                version(
                                        "v1",
                                        false,
                                        SIZE,
                                        "deprecated: true",
                                        "selectableFields: [{jsonPath: .spec.size}]"),
                                version("v2", true, SIZE, "additionalPrinterColumns: [{name: Size}]"))
                        .replace(
                                "plural: widgets",
                                "plural: widgets, singular: widget, listKind: WidgetList, shortNames: [w]")
                + "---\n" + crd("other.example.com", V1);

        assertThat(compare(widgets(V1), now)).isEqualTo(new Compat.Outcome(1, List.of(), List.of(), 0, List.of()));
    }

    @Test
    void aKindThatIsGonePointsIntoTheBaseline() {
        assertThat(compare(widgets(V1), widgets(V1).replace("widgets", "widgetry"))
                        .breaks())
                .singleElement()
                .hasToString("old.yaml:5:1: [KindRemoved] Widget: the plural is now widgetry, which makes another CRD"
                        + " than widgets.example.com, and deleting a CRD deletes all its objects");
    }

    @Test
    void judgesWhatNoServerCanShow() {
        String two = widgets(V1, version("v2", false, SIZE));
        String unserved = widgets(V1, version("v2", false, SIZE).replace("served: true", "served: false"));

        assertThat(ids(compare(two + WEBHOOK, two))).containsExactly("ConversionChanged example.com/Widget None");
        assertThat(ids(compare(widgets(V1), two + WEBHOOK))).isEmpty();
        assertThat(ids(compare(unserved, widgets(V1)))).containsExactly("UnservedVersionRemoved example.com/v2/Widget");
        assertThat(ids(compare(two + "  preserveUnknownFields: true\n", two)))
                .containsExactly("UnknownFieldsPruned example.com/Widget");
        assertThat(ids(compare(two.replace("widgets}", "widgets, shortNames: [w], categories: [all]}"), two)))
                .containsExactly("AliasRemoved example.com/Widget all", "AliasRemoved example.com/Widget w");
    }

    @Test
    void versionsMayDifferOnlyWithAWebhookOrIfOneIsNotServed() {
        String v2 = version("v2", false, "{type: object, properties: {size: {type: string}, most: {type: integer}}}");

        assertThat(ids(compare(widgets(V1), widgets(V1, v2))))
                .containsExactly("VersionsDiffer example.com/v2/Widget.spec.size v1:integer");
        assertThat(ids(compare(widgets(V1), widgets(V1, v2) + WEBHOOK))).isEmpty();
        assertThat(ids(compare(widgets(V1), widgets(V1, v2.replace("served: true", "served: false")))))
                .isEmpty();
    }

    @Test
    void aBaselineWithoutCrdsOrWithABrokenOneIsAProblem() {
        Compat compat = new Compat();
        Problems empty = new Problems();
        Problems broken = new Problems();
        compat.add(file(folder, "new.yaml", widgets(V1)), empty);

        compat.compareWith(file(folder, "old.yaml", "kind: ConfigMap"), List.of(), empty);
        compat.compareWith(file(folder, "old.yaml", widgets("  - name: v1\n")), List.of(), broken);

        assertThat(empty.entries()).extracting(Problems.Entry::tag).containsExactly("NoCrds");
        assertThat(broken.entries()).singleElement().asString().startsWith("old.yaml:10:5: [MissingSchema]");
    }

    @Test
    void theManualListsEveryRuleUnderItsVerdict() throws IOException {
        String page = Files.readString(Path.of("../docs/crd-compatibility.md"));
        int warnings = page.indexOf("## What warns");

        assertThat(Rule.values())
                .allSatisfy(rule -> assertThat(rule.breaks ? page.substring(0, warnings) : page.substring(warnings))
                        .contains("| `" + rule.tag + "` |"));
    }

    private static Node node(String yaml) {
        return Documents.read(yaml).get(0);
    }

    private static String widgets(String... versions) {
        return crd("example.com", versions);
    }

    private static String withSpec(String schema) {
        return widgets(version("v1", true, schema));
    }

    private Compat.Outcome compare(String old, String now, String... acceptances) {
        return Changes.compare(folder, old, now, acceptances);
    }
}
