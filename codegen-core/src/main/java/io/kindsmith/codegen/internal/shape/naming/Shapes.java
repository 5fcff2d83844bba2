package io.kindsmith.codegen.internal.shape.naming;

import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.shape.Group;
import io.kindsmith.codegen.internal.shape.Groups;
import io.kindsmith.codegen.internal.shape.ModelOptions;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.shape.Site;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names the classes and members of every kind that comes from a schema. */
public final class Shapes {
    private Shapes() {}

    /** Returns the shapes of all packages, in an order that does not depend on the input's. */
    public static List<Shape> of(Api api, ModelOptions options, Problems problems) {
        List<Shape> shapes = new ArrayList<>();
        for (Groups found : Groups.find(api, options, problems)) {
            ClassNamer.name(found.groups(), found.version(), problems);
            found.groups()
                    .forEach(group -> shapes.add(shape(
                            group,
                            found.kinds().get(group.first()),
                            found.version().locked())));
        }
        return shapes;
    }

    private static Shape shape(Group group, @Nullable Kind kind, Outline.Version version) {
        Site first = group.first();
        boolean agreed = group.sites().stream().allMatch(site -> Objects.equals(site.description, first.description));
        String description = agreed ? first.description : null;
        List<String> paths = first.parent == null
                ? List.of()
                : group.sites().stream().map(site -> site.pathText).toList();
        Outline.Type locked = group.locked();
        if (first.isEnum()) {
            Map<String, String> constants = MemberNames.constants(group.values(), locked);
            return new Shape.OfEnum(group.className(), description, paths, constants, locked);
        }
        List<Site.Member> members = group.members();
        Map<String, MemberNames.FieldName> names = MemberNames.fields(
                members.stream().map(Site.Member::name).toList(),
                kind != null,
                group.className().packageName(),
                members.stream().map(member -> member.type().javaType().leaf()).toList(),
                locked,
                version);
        List<Shape.Field> fields = members.stream()
                .map(member -> field(member, Objects.requireNonNull(names.get(member.name())), group))
                .toList();
        return new Shape.OfObject(group.className(), description, paths, fields, kind, locked);
    }

    /** Merged sites may differ in defaults and limits. Only what holds for all of them is stated. */
    private static Shape.Field field(Site.Member member, MemberNames.FieldName name, Group group) {
        Map<String, Object> keywords = keywords(member.schema());
        List<Object> allowed = allowedValues(member.schema());
        boolean required = true;
        for (Site site : group.sites()) {
            Schema other = site.schema.properties().getOrDefault(member.name(), member.schema());
            Map<String, Object> others = keywords(other);
            keywords.entrySet().removeIf(keyword -> !Objects.equals(keyword.getValue(), others.get(keyword.getKey())));
            allowed = allowed.equals(allowedValues(other)) ? allowed : List.of();
            required &= site.schema.required().contains(member.name());
        }
        return new Shape.Field(
                member.name(),
                name.stem(),
                name.textStem(),
                name.variable(),
                member.type(),
                member.nullable(),
                required,
                member.schema().description(),
                allowed,
                keywords);
    }

    /** The limits on a list's or map's elements come under keys such as {@code items.maxLength}. */
    private static Map<String, Object> keywords(Schema schema) {
        Map<String, Object> keywords = new LinkedHashMap<>(schema.keywords());
        if (schema.format() != null && schema.type() == Schema.Type.STRING) {
            keywords.put("format", schema.format());
        }
        Schema element = schema.collectionElement();
        if (element != null && element.collectionElement() == null) {
            keywords(element).forEach((keyword, value) -> keywords.put("items." + keyword, value));
        }
        return keywords;
    }

    private static List<Object> allowedValues(Schema schema) {
        Schema element = schema.collectionElement();
        return element != null && schema.enumValues().isEmpty() ? allowedValues(element) : schema.enumValues();
    }
}
