package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.names.DerivedNames;
import io.kindsmith.codegen.internal.names.Identifiers;
import io.kindsmith.codegen.internal.names.ReservedNames;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.outline.Outline.Role;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Checks that a lock's names can stand in Java source. A retired name must be well formed, but may be in use again. */
final class NameCheck {
    private static final Pattern CLASS = Pattern.compile("[A-Za-z_]\\w{0,127}");
    private static final Pattern SHORT_NAME = Pattern.compile("[a-z0-9]\\w{0,79}");
    private static final Pattern ACCESSOR = Pattern.compile("[a-z_]\\w{0,199}");
    private static final Pattern MEMBER = Pattern.compile("[\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}_]{1,4000}");
    private static final Pattern LOWER_CASE = Pattern.compile("[a-z]");

    /** Java refuses the first five as names of classes, and the others would hide a package. */
    private static final Set<String> NO_CLASS = Set.of("var", "yield", "record", "sealed", "permits", "java", "io");

    private final Findings findings;

    private NameCheck(Findings findings) {
        this.findings = findings;
    }

    static void check(Outline outline, Findings findings) {
        NameCheck check = new NameCheck(findings);
        Scope groups = check.new Scope("a group", SHORT_NAME.asMatchPredicate(), NameCheck::asFolder);
        Scope clientset = check.new Scope("a method", NameCheck::isAccessor, NameCheck::ignoringCase);
        for (Outline.Group group : outline.groups().values()) {
            boolean valid = groups.add(group.name(), ReservedNames.ENTRY_POINTS, group.isLive(), group.line());
            Scope versions = check.new Scope("a version", SHORT_NAME.asMatchPredicate(), NameCheck::asFolder);
            for (Outline.Version version : group.versions().values()) {
                if (versions.add(version.name(), Set.of(), version.isLive(), version.line()) && valid) {
                    check.version(group, version, clientset);
                }
            }
        }
    }

    private void version(Outline.Group group, Outline.Version version, Scope clientset) {
        Scope classes = new Scope("a class", NameCheck::isClass, NameCheck::ignoringCase);
        Scope accessors = new Scope("a method", NameCheck::isAccessor, NameCheck::ignoringCase);
        DerivedNames.ofVersion(group.name(), version.name(), version.exceptions())
                .forEach((role, name) -> {
                    if (role == Role.ACCESSOR) {
                        clientset.add(name, ReservedNames.CLIENTSET_METHODS, version.isLive(), version.line());
                    } else {
                        classes.add(name, ReservedNames.IMPLICIT, version.isLive(), version.line());
                    }
                });
        version.kinds().forEach((name, kind) -> {
            Outline.Type type = kind.type();
            boolean live = !type.retired();
            accessors.add(kind.accessor(), Set.of(), live, type.line());
            if (!kind.isGenerated()) {
                qualified(type.name(), type.line());
            }
            if (!kind.isGenerated() || classes.add(type.name(), ReservedNames.IMPLICIT, live, type.line())) {
                DerivedNames.ofKind(DerivedNames.stem(name, kind), kind.exceptions())
                        .values()
                        .forEach(derived -> classes.add(derived, ReservedNames.IMPLICIT, live, type.line()));
            }
            members(version, type, true);
        });
        for (Outline.Type type : version.types().values()) {
            classes.add(type.name(), ReservedNames.JAVA_LANG, !type.retired(), type.line());
            members(version, type, false);
        }
    }

    private void members(Outline.Version version, Outline.Type type, boolean ofKind) {
        Scope stems = new Scope("a field", MEMBER.asMatchPredicate(), UnaryOperator.identity());
        Set<String> inherited = ofKind ? ReservedNames.KIND_STEMS : ReservedNames.MODEL_STEMS;
        for (Outline.Field field : type.fields().values()) {
            String text = version.textStem(field);
            if (stems.add(field.stem(), inherited, !field.retired(), field.line()) && text != null) {
                stems.add(text, inherited, !field.retired(), field.line());
            }
            String leaf = field.type().leaf();
            if (leaf.contains(".")) {
                qualified(leaf, field.line());
            } else if (field.type().hasGeneratedLeaf()
                    && !(field.retired() || type.retired() || version.types().containsKey(leaf))) {
                findings.invalid(
                        field.line(),
                        "this version has no class or enum " + Line.spell(leaf)
                                + ": to rename one, edit its heading. Other classes need their qualified names");
            }
        }
        Scope constants = new Scope("a constant", NameCheck::isConstant, UnaryOperator.identity());
        type.constants()
                .values()
                .forEach(constant ->
                        constants.add(constant.name(), ReservedNames.CONSTANTS, !constant.retired(), constant.line()));
    }

    private void qualified(String name, int line) {
        if (!SourceVersion.isName(name, SourceVersion.RELEASE_17)) {
            findings.invalid(line, Line.quote(name) + " cannot be the qualified name of a class");
        }
    }

    private static String ignoringCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static String asFolder(String name) {
        return ignoringCase(name.replace("_", ""));
    }

    private static boolean isClass(String name) {
        return CLASS.matcher(name).matches()
                && !(Identifiers.isKeyword(name) || Identifiers.isDeviceName(name) || NO_CLASS.contains(name));
    }

    private static boolean isAccessor(String name) {
        return ACCESSOR.matcher(name).matches() && Identifiers.methodName(name).equals(name);
    }

    /** With small letters, a constant could hide a class or a variable that the enum uses. */
    private static boolean isConstant(String name) {
        return MEMBER.matcher(name).matches()
                && SourceVersion.isName(name, SourceVersion.RELEASE_17)
                && !LOWER_CASE.matcher(name).find();
    }

    /** Names that must differ from each other once they are folded. */
    private final class Scope {
        private final String what;
        private final Predicate<String> wellFormed;
        private final UnaryOperator<String> fold;
        private final Map<String, Integer> lines = new HashMap<>();

        Scope(String what, Predicate<String> wellFormed, UnaryOperator<String> fold) {
            this.what = what;
            this.wellFormed = wellFormed;
            this.fold = fold;
        }

        /** Returns whether the name is good. */
        boolean add(String name, Collection<String> reserved, boolean live, int line) {
            String key = fold.apply(name);
            String fault;
            if (!wellFormed.test(name)) {
                fault = "choose a Java name of letters and digits, in the case that is usual for it";
            } else if (live && reserved.stream().map(fold).anyMatch(key::equals)) {
                fault = "Java or the generated code uses that name. Choose another";
            } else if (live && lines.containsKey(key)) {
                fault = "line " + lines.get(key) + " takes that name. Choose another";
            } else {
                if (live) {
                    lines.put(key, line);
                }
                return true;
            }
            findings.invalid(line, Line.quote(name) + " cannot name " + what + ": " + fault);
            return false;
        }
    }
}
