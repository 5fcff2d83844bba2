package io.kindsmith.validation.internal;

import com.google.common.base.Splitter;
import io.kindsmith.validation.Violation;
import io.kindsmith.validation.Violation.Reason;
import io.kindsmith.validation.internal.cel.RuleValidator;
import io.kindsmith.validation.internal.schema.Defaulting;
import io.kindsmith.validation.internal.schema.EmbeddedResources;
import io.kindsmith.validation.internal.schema.ListTypes;
import io.kindsmith.validation.internal.schema.Pruning;
import io.kindsmith.validation.internal.schema.Schema;
import io.kindsmith.validation.internal.schema.SchemaValidator;
import io.kindsmith.validation.internal.schema.Trees;
import io.kindsmith.validation.internal.schema.Violations;
import io.kindsmith.validation.internal.text.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the server does with the objects of one version of a CRD. Objects are {@link Trees}. Thread-safe. */
public final class VersionSchema {
    /** After one of these a rule could meet a value of the wrong type or size, so the server runs none. */
    private static final Set<Reason> BLOCKS_RULES =
            Set.of(Reason.NOT_SUPPORTED, Reason.REQUIRED, Reason.TOO_LONG, Reason.TOO_MANY, Reason.TYPE_INVALID);

    private final Schema schema;
    private final Map<String, @Nullable Object> subresources;
    /** Made when it is first needed, since loading CEL takes about a second. */
    private final Supplier<RuleValidator> rules;

    /** Takes an item of a CRD's {@code spec.versions}. */
    public VersionSchema(@Nullable Object definition) {
        Map<String, @Nullable Object> version = Trees.copyOf(definition);
        schema = Schema.root(Trees.get(version.get("schema"), "openAPIV3Schema"));
        subresources = Trees.map(version.get("subresources"));
        rules = Lazy.of(() -> new RuleValidator(schema));
    }

    /** Compiles every pattern and rule, and describes those that do not compile. */
    public List<String> problems() {
        List<String> problems = new ArrayList<>();
        if (schema.type.isEmpty() && !schema.keepsUnknown) {
            problems.add("schema.openAPIV3Schema is missing, or has no type");
        }
        schema.compilePatterns(problems);
        if (schema.hasRules) {
            problems.addAll(rules.get().problems());
        }
        return problems;
    }

    public boolean hasStatus() {
        return subresources.containsKey("status");
    }

    /** Drops the fields that the schema does not have, and returns their paths. It leaves metadata alone. */
    public List<String> prune(Map<String, @Nullable Object> object) {
        return Pruning.prune(schema, object);
    }

    /** Fills in defaults, and drops the nulls that the schema does not allow. */
    public void fillDefaults(Map<String, @Nullable Object> object) {
        Defaulting.fill(schema, object);
    }

    /**
     * Validates a pruned and defaulted object.
     *
     * @param old the object that it replaces, or null for a create
     * @param inMetadata what is wrong with its metadata, which starts the result and may keep rules from running
     * @throws UnusableSchemaException if a pattern or rule that is needed does not compile
     */
    public List<Violation> validate(
            @Nullable Map<String, @Nullable Object> old,
            Map<String, @Nullable Object> object,
            List<Violation> inMetadata,
            boolean runRules) {
        List<Violation> violations = new ArrayList<>(inMetadata);
        violations.addAll(SchemaValidator.validate(schema, old, object, ""));
        checkReplicas("specReplicasPath", object, violations);
        checkReplicas("statusReplicasPath", object, violations);
        EmbeddedResources.check(schema, object, violations);
        return finish(old, object, violations, runRules);
    }

    /** As {@link #validate}, for a write to the status subresource. */
    public List<Violation> validateStatus(
            Map<String, @Nullable Object> old,
            Map<String, @Nullable Object> object,
            List<Violation> inMetadata,
            boolean runRules) {
        List<Violation> violations = new ArrayList<>(inMetadata);
        Schema status = schema.properties.get("status");
        if (status != null && object.containsKey("status")) {
            violations.addAll(SchemaValidator.validate(status, old.get("status"), object.get("status"), "status"));
        }
        checkReplicas("statusReplicasPath", object, violations);
        return finish(old, object, violations, runRules);
    }

    private List<Violation> finish(@Nullable Object old, Object object, List<Violation> violations, boolean runRules) {
        // One duplicate anywhere in the old object lets all of them through.
        if (ListTypes.check(schema, old).isEmpty()) {
            violations.addAll(ListTypes.check(schema, object));
        }
        if (runRules && schema.hasRules) {
            if (violations.stream().map(Violation::reason).anyMatch(BLOCKS_RULES::contains)) {
                violations.add(
                        Violations.invalid(
                                "",
                                null,
                                "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation"));
            } else {
                violations.addAll(rules.get().validate(old, object));
            }
        }
        return List.copyOf(violations);
    }

    private void checkReplicas(String setting, Object object, List<Violation> violations) {
        String path = Trees.text(subresources.get("scale"), setting);
        Object value = object;
        for (String name : Splitter.on('.').omitEmptyStrings().split(path)) {
            value = Trees.get(value, name);
        }
        if (value instanceof Long replicas && replicas < 0) {
            violations.add(Violations.invalid(path, replicas, "should be a non-negative integer"));
        } else if (value instanceof Long replicas && replicas > Integer.MAX_VALUE) {
            violations.add(Violations.invalid(path, replicas, "should be less than or equal to " + Integer.MAX_VALUE));
        }
    }
}
