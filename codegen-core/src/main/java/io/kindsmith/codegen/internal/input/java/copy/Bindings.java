package io.kindsmith.codegen.internal.input.java.copy;

import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/** What the annotations say of how Jackson binds a field. */
final class Bindings {
    private static final Pattern CUSTOMISING =
            Pattern.compile(".*\\.jackson\\..*\\.Json(Deserialize|TypeInfo|Creator|Ignore|BackReference)");

    private Bindings() {}

    /** Whether an annotation tells Jackson how to read or write this, in a way that no type shows. */
    static boolean isCustomised(Element element) {
        return Annotation.names(element).stream().anyMatch(CUSTOMISING.asMatchPredicate());
    }

    /** Whether Jackson reads and writes the field, and does so by its declared type. */
    static boolean goesByType(Members members, Property property) {
        return isSeen(members, property)
                && members.withAccessors(property).noneMatch(Bindings::isCustomised)
                && Annotation.all(members.type()).stream().noneMatch(Annotation::namesHandler);
    }

    /** Whether the field may close a cycle without making Jackson loop. */
    static boolean mayPointBack(Members members, Property property) {
        return !isSeen(members, property)
                || Annotation.isOn(members.type(), Annotation.JACKSON + "JsonIdentityInfo")
                || members.withAccessors(property)
                        .anyMatch(member -> Annotation.isOn(member, Annotation.JACKSON + "JsonBackReference"));
    }

    private static boolean isSeen(Members members, Property property) {
        return (property.exposed() || property.owner().getKind() == ElementKind.RECORD)
                && members.withAccessors(property)
                        .noneMatch(member -> Annotation.isOn(member, Annotation.JACKSON + "JsonIgnore"))
                && Annotation.on(members.type(), Annotation.JACKSON + "JsonIgnoreProperties").stream()
                        .flatMap(ignored -> ignored.texts("value").stream())
                        .noneMatch(property::isCalled);
    }
}
