package io.kindsmith.codegen.internal.input.java.copy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Jackson;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.model.ClassCopy;
import io.kindsmith.codegen.internal.model.ClassCopy.Access;
import io.kindsmith.codegen.internal.model.ClassCopy.Creation;
import io.kindsmith.codegen.internal.model.ClassCopy.Step;
import io.kindsmith.codegen.internal.model.ClassCopy.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Plans the copy of one concrete class: tries each way to make an object, and keeps the one that is surest. */
final class ClassPlanner {
    // What each compromise counts against a way of making the object.
    private static final int HIDDEN = 1;
    private static final int ALTERED = 2;
    private static final int REFILLED = 5;
    private static final int CHECKED = 100;
    private static final int HIDDEN_CONSTRUCTOR = 10_000;
    private static final int IMPOSSIBLE = 100_000;

    private final Members members;
    private final Compilation compilation;
    private final Overrides overrides;
    private final Predicate<Property> isCopyable;
    private final TypeElement type;
    private final List<Property> copied = new ArrayList<>();

    ClassPlanner(Members members, Compilation compilation, Overrides overrides, Predicate<Property> isCopyable) {
        this.members = members;
        this.compilation = compilation;
        this.overrides = overrides;
        this.isCopyable = isCopyable;
        this.type = members.type();
    }

    /** Returns the plan, or null if no generated method can copy the class. */
    @Nullable
    ClassCopy plan() {
        if (!canBeWritten()) {
            return null;
        }
        Attempt best = Creators.of(members, compilation).stream()
                .map(Attempt::new)
                .min(Comparator.comparingInt((Attempt attempt) -> attempt.cost)
                        .thenComparingInt(attempt -> attempt.creator.arguments().size()))
                .orElse(null);
        boolean doubtful = best == null
                || best.creator.hidden()
                || best.impossible
                || best.steps.stream().anyMatch(Step.Check.class::isInstance);
        if (doubtful && cannotChange(type, new HashSet<>())) {
            return classCopy(new Creation.Share(), List.of());
        }
        if (best == null || best.impossible) {
            return null;
        }
        copied.addAll(best.deep);
        return classCopy(best.creator.creation().apply(best.arguments), best.steps);
    }

    /** Returns the properties whose values the plan copies in turn. */
    List<Property> copiedProperties() {
        return copied;
    }

    private ClassCopy classCopy(Creation creation, List<Step> steps) {
        List<TypeVariableName> variables =
                type.getTypeParameters().stream().map(TypeVariableName::get).toList();
        return new ClassCopy(ClassName.get(type), variables, creation, List.copyOf(steps));
    }

    /** Whether generated code can name the class, make an object of it, and carry over its superclasses' state. */
    private boolean canBeWritten() {
        TypeElement base = members.base();
        return Mirrors.whyInaccessible(type) == null
                && !Mirrors.isInner(type)
                && base != null
                && (!Mirrors.isJdk(base) || isStateless(base) || KnownTypes.CONTAINERS.contains(Mirrors.name(base)))
                && Mirrors.lineage(type).stream().noneMatch(owner -> Jackson.isDatabind(Mirrors.name(owner)));
    }

    private static boolean isStateless(TypeElement base) {
        return Mirrors.name(base)
                .matches("java\\.lang\\.(Object|Record|Number)|java\\.util\\.Abstract(Collection|List|Set|Map|Queue)");
    }

    /** Whether all fields are final and hold values that cannot change either. */
    private boolean cannotChange(TypeElement candidate, Set<TypeElement> assumed) {
        if (!assumed.add(candidate)) {
            return true;
        }
        Members all = candidate.equals(type) ? members : new Members(candidate, compilation, members.lombok());
        TypeElement base = all.base();
        return base != null
                && isStateless(base)
                && all.properties().stream().allMatch(property -> {
                    TypeElement held = Mirrors.element(property.type());
                    return property.isFinal()
                            && (isShared(property)
                                    || (held != null
                                            && Mirrors.has(held, Modifier.FINAL)
                                            && cannotChange(held, assumed)));
                });
    }

    private boolean isShared(Property property) {
        return overrides.isImmutable(property.type()) || Annotation.isOn(property.field(), Overrides.IMMUTABLE);
    }

    /** A library may keep its real state in a transient field, so only the user's own can be left out. */
    private boolean isTransient(Property property) {
        return Mirrors.has(property.field(), Modifier.TRANSIENT) && compilation.tree(property.owner()) != null;
    }

    private ClassName owner(Property property) {
        return ClassName.get(Mirrors.whyInaccessible(property.owner()) == null ? property.owner() : type);
    }

    /** What is left to do after one way of making the object. */
    private final class Attempt {
        private final Creator creator;
        private final List<Value> arguments = new ArrayList<>();
        private final List<Step> steps = new ArrayList<>();
        private final Set<Property> deep = new LinkedHashSet<>();
        private boolean impossible;
        private int cost;

        Attempt(Creator creator) {
            this.creator = creator;
            this.cost = creator.hidden() ? HIDDEN_CONSTRUCTOR : 0;
            TypeElement base = members.base();
            if (base != null && !Mirrors.isJdk(base)) {
                steps.add(new Step.Inherit(ClassName.get(base)));
            } else if (base != null && !isStateless(base)) {
                steps.add(new Step.Fill(null, Mirrors.isSubtype(base, "java.util.Map")));
            }
            creator.arguments().forEach(property -> arguments.add(copy(property, castFor(property))));
            for (Property property : members.properties()) {
                if (creator.altered().contains(property)) {
                    correct(property);
                } else if (!creator.arguments().contains(property)) {
                    carry(property);
                }
            }
            // A field may be derived from one that is set after it.
            steps.sort(Comparator.comparing(step -> step instanceof Step.Check));
        }

        /** A constructor that changes an argument should leave a value it made itself alone, but it may not. */
        private void correct(Property property) {
            cost += ALTERED;
            if (!property.isFinal()) {
                write(property);
            } else if (overrides.isImmutable(property.type())) {
                steps.add(check(property));
            }
        }

        private void carry(Property property) {
            boolean reachable = property.isPublic() || property.exposed();
            if (members.erasure(property.type()).equals("java.lang.Void")) {
                return;
            }
            if (isTransient(property)) {
                if (reachable && !property.isFinal() && (isShared(property) || isCopyable.test(property))) {
                    write(property);
                }
            } else if (property.isFinal()) {
                carryFinal(property);
            } else if (!reachable) {
                giveUp();
            } else if (property.setter() == null
                    && Initialization.isAnyGetter(property, members.lombok(), compilation)) {
                fill(property);
            } else {
                write(property);
            }
        }

        private void carryFinal(Property property) {
            Initialization initialization = Initialization.of(property, type, compilation);
            if (initialization == Initialization.FRESH_CONTAINER && !isShared(property)) {
                cost += REFILLED;
                fill(property);
            } else if (initialization == Initialization.DERIVED && isComparable(property)) {
                cost += CHECKED;
                steps.add(check(property));
            } else if (initialization != Initialization.CONSTANT) {
                giveUp();
            }
        }

        private void write(Property property) {
            Value value = copy(property, null);
            if (property.isPublic()) {
                steps.add(new Step.Write(Access.FIELD, property.name(), owner(property), value));
            } else if (property.setter() != null) {
                steps.add(new Step.Write(Access.METHOD, property.setter(), owner(property), value));
            } else {
                hide(property);
                steps.add(new Step.Write(Access.HIDDEN, property.name(), owner(property), value));
            }
        }

        private void fill(Property property) {
            steps.add(new Step.Fill(
                    copy(property, null), Mirrors.isSubtype(Mirrors.element(property.type()), "java.util.Map")));
        }

        private Step check(Property property) {
            return new Step.Check(type.getSimpleName() + "." + property.name(), read(property, null));
        }

        private Value copy(Property property, @Nullable TypeName cast) {
            if (!isShared(property)) {
                deep.add(property);
                if (isHiddenClass(property.type())) {
                    giveUp();
                }
            }
            return read(property, cast);
        }

        private Value read(Property property, @Nullable TypeName cast) {
            if (property.isPublic()) {
                return new Value(Access.FIELD, property.name(), owner(property), isShared(property), null);
            } else if (property.getter() != null) {
                return new Value(Access.METHOD, property.getter(), owner(property), isShared(property), null);
            }
            hide(property);
            return new Value(Access.HIDDEN, property.name(), owner(property), isShared(property), cast);
        }

        private void hide(Property property) {
            cost += HIDDEN;
            if (Mirrors.whyInaccessible(property.owner()) != null
                    && !property.equals(members.resolve(type, property.name()))) {
                // A subclass's field of the same name is in the way.
                giveUp();
            }
        }

        private void giveUp() {
            cost += IMPOSSIBLE;
            impossible = true;
        }
    }

    /** Whether equals() tells if two values of the property are alike. */
    private boolean isComparable(Property property) {
        TypeElement held = Mirrors.element(property.type());
        return isShared(property)
                || (held != null
                        && Mirrors.name(held).matches("java\\.util\\.(List|Set|Map|Optional)")
                        && ((DeclaredType) property.type())
                                .getTypeArguments().stream().allMatch(overrides::isImmutable));
    }

    /** Generated code cannot even pass on a value of such a class. */
    private static boolean isHiddenClass(TypeMirror type) {
        TypeElement element = Mirrors.element(type);
        return type instanceof ArrayType array
                ? isHiddenClass(array.getComponentType())
                : element != null && Mirrors.whyInaccessible(element) != null;
    }

    /** Returns the property's type if generated code can name it. */
    private static @Nullable TypeName castFor(Property property) {
        return Mirrors.isNameable(property.type()) ? TypeName.get(property.type()) : null;
    }
}
