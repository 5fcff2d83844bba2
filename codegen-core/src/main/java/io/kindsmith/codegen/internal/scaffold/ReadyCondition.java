package io.kindsmith.codegen.internal.scaffold;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.shape.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a kind holds its {@code Ready} condition.
 *
 * @param ownClass the generated class of its conditions, or null if they are fabric8's
 */
record ReadyCondition(ClassName statusClass, @Nullable ClassName ownClass, boolean observedGeneration) {

    private static final Set<String> TEXTS = Set.of("type", "status", "reason", "message", "lastTransitionTime");

    /** It is empty if the server would refuse or prune the condition, or if writing it would change the generation. */
    static Optional<ReadyCondition> of(Api.Resource resource, Schema schema, Naming naming) {
        Schema status = schema.properties().get("status");
        Schema conditions = status == null ? null : status.properties().get("conditions");
        Schema item = conditions == null ? null : conditions.collectionElement();
        if (status == null
                || item == null
                || !resource.kind().verbs().contains(Verb.UPDATE_STATUS)
                || !requiresOnly(status, Set.of("conditions"))
                || !requiresOnly(item, TEXTS)
                || !TEXTS.stream().allMatch(name -> fits(name, item.properties().get(name)))) {
            return Optional.empty();
        }
        if (!(typeOf(naming.field(resource.type(), "status"), "Status") instanceof ValueType.Generated holder)
                || !(typeOf(naming.field(holder.type(), "conditions"), "Conditions")
                        instanceof ValueType.ListOf list)) {
            return Optional.empty();
        }
        Schema generation = item.properties().get("observedGeneration");
        boolean observed = generation != null && generation.type() == Schema.Type.INTEGER;
        if (list.element() instanceof ValueType.Generated own) {
            return Optional.of(new ReadyCondition(holder.type(), own.type(), observed));
        }
        return list.element() instanceof ValueType.Existing known
                        && known.reused().fabric8()
                ? Optional.of(new ReadyCondition(holder.type(), null, observed))
                : Optional.empty();
    }

    private static @Nullable ValueType typeOf(Optional<Shape.Field> field, String stem) {
        return field.filter(it -> it.stem().equals(stem)).map(Shape.Field::type).orElse(null);
    }

    private static boolean requiresOnly(Schema schema, Set<String> written) {
        return schema.required().stream()
                .filter(name -> !written.contains(name))
                .map(schema.properties()::get)
                .allMatch(field -> field != null && field.keywords().containsKey("default"));
    }

    private static boolean fits(String name, @Nullable Schema schema) {
        if (schema == null || schema.type() != Schema.Type.STRING) {
            return false;
        }
        List<Object> allowed = schema.enumValues();
        return allowed.isEmpty()
                || (name.equals("type") && allowed.contains("Ready"))
                || (name.equals("status") && allowed.containsAll(List.of("True", "False")));
    }
}
