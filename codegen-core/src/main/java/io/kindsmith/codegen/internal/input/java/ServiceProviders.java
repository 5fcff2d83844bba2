package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Jackson;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Decides which classes may be listed for fabric8's service loader, where one bad entry breaks every client. */
final class ServiceProviders {
    /** What generated kinds have in place of either Jackson's annotation. */
    private static final String READ_AS_DECLARED = "io.kindsmith.runtime.model.ReadAsDeclared";

    private ServiceProviders() {}

    static boolean qualifies(TypeElement type, Compilation compilation) {
        String deserialize = Jackson.of(compilation).className("annotation.JsonDeserialize");
        // Without a deserializer of its own, fabric8's would look the class up and call itself for ever.
        return Mirrors.lineage(type).stream()
                        .anyMatch(it -> Annotation.isOn(it, deserialize) || Annotation.isOn(it, READ_AS_DECLARED))
                && hasPublicNoArgumentConstructor(type, compilation.elements());
    }

    private static boolean hasPublicNoArgumentConstructor(TypeElement type, Elements elements) {
        Optional<Annotation> fromLombok = Annotation.on(type, "lombok.NoArgsConstructor");
        if (fromLombok.isPresent()) {
            return fromLombok.get().text("access").orElse("PUBLIC").equals("PUBLIC")
                    && !fromLombok.get().has("staticName");
        }
        List<ExecutableElement> constructors = ElementFilter.constructorsIn(type.getEnclosedElements());
        return constructors.stream()
                .filter(it -> it.getParameters().isEmpty() && Mirrors.has(it, Modifier.PUBLIC))
                .anyMatch(it -> elements.getOrigin(it) == Elements.Origin.EXPLICIT || !lombokAddsConstructor(type));
    }

    /** If it does, the compiler's default constructor goes away. */
    private static boolean lombokAddsConstructor(TypeElement type) {
        boolean hasRequiredFields = Mirrors.instanceFields(type).stream()
                .anyMatch(field -> Mirrors.has(field, Modifier.FINAL) || Annotation.isOn(field, "lombok.NonNull"));
        return Stream.of(
                                "AllArgsConstructor",
                                "RequiredArgsConstructor",
                                "Value",
                                "Builder",
                                "SuperBuilder",
                                "experimental.SuperBuilder")
                        .anyMatch(name -> Annotation.isOn(type, "lombok." + name))
                || Annotation.on(type, "lombok.Data")
                        .filter(data -> hasRequiredFields || data.has("staticConstructor"))
                        .isPresent();
    }
}
