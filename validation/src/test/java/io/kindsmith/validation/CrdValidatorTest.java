package io.kindsmith.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.kindsmith.validation.Violation.Reason;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The public API. The test kit's ParityTest compares the verdicts and their wording with a real server's. */
class CrdValidatorTest {
    private static final CrdValidator SCALERS = CrdValidator.of(Scaler.class);

    private static List<String> texts(List<Violation> violations) {
        return violations.stream().map(Violation::toString).toList();
    }

    @Test
    void givesEveryViolationOfTheDefaultedObject() {
        assertThat(SCALERS.validate(Scaler.of(3, null, "a"))).isEmpty();
        assertThat(SCALERS.validate(Scaler.of(4, null, "a")))
                .extracting(Violation::field)
                .containsExactly("spec.min");
        assertThat(SCALERS.validate(Scaler.of(12, 11, "a")))
                .containsExactly(
                        new Violation(
                                "spec.max",
                                Reason.INVALID,
                                "Invalid value: 11: spec.max in body should be less than or equal to 10"),
                        new Violation("spec.min", Reason.FORBIDDEN, "Forbidden: is over max"));
    }

    @Test
    void saysWhenTheSchemaKeptRulesFromRunning() {
        List<Violation> violations = SCALERS.validate(Scaler.of(2, 1, "much too long"));
        assertThat(violations).extracting(Violation::field).containsExactly("spec.target", "");
        assertThat(violations.get(1).toString())
                .startsWith("Invalid value: null: some validation rules were not checked");
    }

    @Test
    void aNullFieldIsAbsentButNotEqualToAnAbsentOne() {
        CrdValidator validator = Things.validator("""
                {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k],
                 items: {type: object, properties: {k: {type: string}, a: {type: string, nullable: true}}},
                 x-kubernetes-validations: [{rule: 'self.all(x, !has(x.a))'}, {rule: self == oldSelf}]}""");
        GenericKubernetesResource old = Things.thing("[{k: p, a: null}, {k: q}]");
        assertThat(validator.validateUpdate(old, Things.thing("[{k: q}, {k: p, a: null}]")))
                .isEmpty();
        assertThat(validator.validateUpdate(old, Things.thing("[{k: p}, {k: q}]")))
                .singleElement()
                .asString()
                .endsWith("failed rule: self == oldSelf");
    }

    @Test
    void comparingObjectsFailsOnAFieldThatRulesCannotRead() {
        CrdValidator validator = Things.validator("""
                {type: object, properties: {a: {type: string, format: byte}},
                 x-kubernetes-validations: [{rule: self == oldSelf}]}""");
        assertThat(validator.validateUpdate(Things.thing("{a: a+/a}"), Things.thing("{a: a+/a}")))
                .singleElement()
                .asString()
                .contains("illegal base64 data at input byte 1");
    }

    @Test
    void refusesAPatternWithTooManyNestedRepeats() {
        assertThatThrownBy(() -> Things.validator("{type: string, pattern: '(a{100}){11}'}"))
                .hasMessageContaining("invalid repeat count: `{11}`");
    }

    @Test
    void checksMetadata() {
        Scaler scaler = Scaler.of(1, 1, "a");
        scaler.getMetadata().setName(null);
        assertThat(texts(SCALERS.validate(scaler)))
                .contains("metadata.name: Required value: name or generateName is required");
        scaler.getMetadata().setGenerateName("a-");
        assertThat(SCALERS.validate(scaler)).isEmpty();
        scaler.getMetadata().setLabels(Map.of("a", "b c"));
        assertThat(SCALERS.validate(scaler)).extracting(Violation::field).containsExactly("metadata.labels");
    }

    @Test
    void anUpdateRunsTransitionRulesAndLetsUnchangedValuesBe() {
        assertThat(SCALERS.validateUpdate(Scaler.of(1, 11, "a"), Scaler.of(2, 11, "a")))
                .isEmpty();
        assertThat(texts(SCALERS.validateUpdate(Scaler.of(1, 11, "a"), Scaler.of(1, 11, "b"))))
                .singleElement()
                .asString()
                .startsWith("spec.target: ")
                .endsWith("is immutable");
    }

    @Test
    void onlyAStatusUpdateLooksAtTheStatus() {
        Scaler old = Scaler.of(1, 2, "a");
        Scaler updated = Scaler.of(1, 2, "a");
        updated.setStatus(new Scaler.Status(-1));
        assertThat(SCALERS.validate(updated)).isEmpty();
        assertThat(SCALERS.validateUpdate(old, updated)).isEmpty();

        updated.setSpec(new Scaler.Spec(9, 2, "b"));
        assertThat(SCALERS.validateStatusUpdate(old, updated))
                .extracting(Violation::field)
                .containsExactly("status.ready");
        assertThatThrownBy(() ->
                        Things.validator("{type: object}").validateStatusUpdate(Things.thing("{}"), Things.thing("{}")))
                .hasMessage("Thing.example.com has no status subresource: use validateUpdate");
    }

    @Test
    void defaultsGoIntoACopy() {
        Scaler scaler = Scaler.of(null, 5, "<é\n>");
        assertThat(SCALERS.withDefaults(scaler).getSpec()).isEqualTo(new Scaler.Spec(1, 5, "<é\n>"));
        assertThat(scaler.getSpec().min()).isNull();
    }

    @Test
    void unknownFieldsAreListedAndSurviveDefaulting() {
        CrdValidator validator = Things.validator(
                "{type: object, maxProperties: 2, properties: {a: {type: object, default: {}, properties: {b: {type: string, default: c}}}, d: {type: string, nullable: true, default: e}}}");
        GenericKubernetesResource thing = Things.thing("{typo: 9007199254740993, d: null}");

        assertThat(validator.unknownFields(thing)).containsExactly("spec.typo");
        assertThat(validator.validate(thing)).isEmpty();
        assertThat(validator.withDefaults(thing))
                .isEqualTo(Things.thing("{typo: 9007199254740993, d: null, a: {b: c}}"));
    }

    /** The server will not estimate the cost of this rule, so the parity suite cannot hold it. */
    @Test
    void stringTakesAValueWhoseTypeIsKnownOnlyWhenTheRuleRuns() {
        CrdValidator validator = Things.validator("""
                {x-kubernetes-int-or-string: true,
                 x-kubernetes-validations: [{rule: "string(self) in ['1', string(dyn(ip('0::1')))]"}]}""");
        assertThat(validator.validate(Things.thing(1))).isEmpty();
        assertThat(validator.validate(Things.thing("'::1'"))).isEmpty();
        assertThat(validator.validate(Things.thing(2))).hasSize(1);
    }

    @Test
    void namesEverythingThatDoesNotCompile() {
        assertThatThrownBy(() -> Things.validator("""
                        {type: object, properties: {a: {type: string, pattern: '(?=x)'}}, x-kubernetes-validations: [
                          {rule: 'true || self.a.isPrime()'}, {rule: 'has(self.typo)'}, {rule: 'self.a'}, {rule: 'self.a > 1'},
                          {rule: 'true', messageExpression: '1'}, {rule: 'true', fieldPath: .b}]}"""))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(
                        "v1: the pattern at spec.a (",
                        "v1: the CEL rule \"true || self.a.isPrime()\" at spec (undeclared reference to 'isPrime')",
                        "undefined field 'typo'",
                        "it must evaluate to a bool",
                        "no matching overload for '_>_'",
                        "in its messageExpression, it must evaluate to a string",
                        "its fieldPath .b does not refer to a valid field");
    }

    @Test
    void refusesWhatItIsNotFor() {
        assertThatThrownBy(() -> SCALERS.validate(Things.thing("{}")))
                .hasMessage("This validator is for Scaler in example.com/v1, not for Thing in example.com/v1");
        assertThatThrownBy(() -> CrdValidator.of(Pod.class)).hasMessageContaining("is no custom resource");
        assertThatThrownBy(() -> CrdValidator.of(CustomResourceDefinition.class))
                .hasMessageContaining("has no META-INF/fabric8/customresourcedefinitions.apiextensions.k8s.io-v1.yml");
        assertThatThrownBy(() -> CrdValidator.of(new CustomResourceDefinition()))
                .hasMessageContaining("needs spec.group");
    }

    @Test
    void threadsShareAValidator() throws Exception {
        List<Callable<Boolean>> checks = IntStream.range(0, 400)
                .<Callable<Boolean>>mapToObj(i ->
                        () -> SCALERS.validate(Scaler.of(i % 10, 4, "a")).isEmpty() == (i % 10 <= 4))
                .toList();
        var threads = Executors.newFixedThreadPool(4);
        try {
            for (var verdictIsRight : threads.invokeAll(checks)) {
                assertThat(verdictIsRight.get()).isTrue();
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
