package io.kindsmith.guard;

import static io.kindsmith.guard.Version.RELEASE;
import static io.kindsmith.guard.Version.TODAY;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.filter.ClassFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiConstructor;
import japicmp.model.JApiField;
import japicmp.model.JApiHasAccessModifier;
import japicmp.model.JApiMethod;
import japicmp.model.JApiParameter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.CtMember;
import javassist.Modifier;
import javassist.NotFoundException;
import javassist.bytecode.AnnotationDefaultAttribute;

/** Finds the changes to public and protected classes and members that break a caller's source or binary. */
final class Japicmp {
    private Japicmp() {}

    /** Compares two jars or two folders of classes, and returns one line for each break. */
    static List<String> breaks(Path released, Path today) throws IOException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.setNoAnnotations(true);
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(RELEASE.classPath(released));
        options.setNewClassPath(TODAY.classPath(today));
        options.getFilters().getExcludes().add((ClassFilter)
                type -> type.getName().matches("io\\.kindsmith\\.(.+\\.)?internal\\..*"));

        List<JApiClass> classes = new JarArchiveComparator(options)
                .compare(archive(released), archive(today)).stream()
                        .filter(type ->
                                type.getOldClass().filter(Japicmp::isVisible).isPresent())
                        .toList();
        assertThat(classes).as("public classes of %s", released).isNotEmpty();
        return classes.stream().flatMap(Japicmp::breaks).toList();
    }

    private static Stream<String> breaks(JApiClass type) {
        String name = type.getFullyQualifiedName();
        if (type.getNewClass().isEmpty()) {
            return breaks(name, type);
        }
        return Stream.of(
                        breaks(name, type),
                        breaks(name + " extends", type.getSuperclass()),
                        type.getInterfaces().stream()
                                .flatMap(each -> breaks(name + " implements " + each.getFullyQualifiedName(), each)),
                        type.getFields().stream().flatMap(each -> breaks(name + "#" + each.getName(), each)),
                        type.getConstructors().stream().flatMap(each -> breaks(name + parameters(each), each)),
                        type.getMethods().stream()
                                .filter(each -> !isNewOptionalElement(each))
                                .flatMap(each -> breaks(name + "#" + each.getName() + parameters(each), each)))
                .flatMap(lines -> lines);
    }

    private static Stream<String> breaks(String name, JApiCompatibility element) {
        if (element instanceof JApiHasAccessModifier member && wasHidden(member)) {
            return Stream.empty();
        }
        return Stream.concat(
                        element.getCompatibilityChanges().stream()
                                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                                .map(change -> change.getType().toString()),
                        typeArgumentChange(element).stream())
                .map(change -> name + ": " + change);
    }

    /** japicmp does not look into nested type arguments, so the class file's signatures are compared. */
    private static Optional<String> typeArgumentChange(JApiCompatibility element) {
        if (element instanceof JApiMethod method) {
            return signatureChange(method.getOldMethod(), method.getNewMethod());
        }
        if (element instanceof JApiConstructor constructor) {
            return signatureChange(constructor.getOldConstructor(), constructor.getNewConstructor());
        }
        return element instanceof JApiField field
                ? signatureChange(field.getOldFieldOptional(), field.getNewFieldOptional())
                : Optional.empty();
    }

    private static Optional<String> signatureChange(
            Optional<? extends CtMember> before, Optional<? extends CtMember> after) {
        return before.map(CtMember::getGenericSignature)
                .flatMap(was -> after.map(CtMember::getGenericSignature)
                        .filter(now -> !now.equals(was))
                        .map(now -> "the signature " + was + " became " + now));
    }

    /** japicmp takes a public class for API even if the class around it is hidden. */
    private static boolean isVisible(CtClass type) {
        try {
            return (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                    && (type.getDeclaringClass() == null || isVisible(type.getDeclaringClass()));
        } catch (NotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** japicmp takes an annotation's new element for a new abstract method, even if it has a default. */
    private static boolean isNewOptionalElement(JApiMethod method) {
        return method.getOldMethod().isEmpty()
                && method.getNewMethod().orElseThrow().getAttribute(AnnotationDefaultAttribute.tag) != null;
    }

    private static boolean wasHidden(JApiHasAccessModifier element) {
        return element.getAccessModifier()
                .getOldModifier()
                .filter(access -> access.getLevel() < AccessModifier.PROTECTED.getLevel())
                .isPresent();
    }

    private static String parameters(JApiBehavior behavior) {
        return behavior.getParameters().stream().map(JApiParameter::getType).collect(joining(", ", "(", ")"));
    }

    private static JApiCmpArchive archive(Path classes) throws IOException {
        Path jar = classes;
        if (Files.isDirectory(classes)) {
            jar = Files.createTempFile(Commands.TARGET, "classes", ".jar");
            Commands.tool("jar", List.of("cf0", jar.toString(), "-C", classes.toString(), "."));
        }
        return new JApiCmpArchive(jar.toFile(), "0");
    }
}
