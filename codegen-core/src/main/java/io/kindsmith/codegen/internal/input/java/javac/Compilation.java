package io.kindsmith.codegen.internal.input.java.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import io.kindsmith.codegen.internal.classpath.ClosedPackages;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * The module's declarations, as the compiler sees them. No method body is checked and no annotation processor runs, so
 * a type that is yet to be generated is merely unresolved, and a broken file harms only the types in it.
 */
public final class Compilation implements AutoCloseable {
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-implicit:none", "-parameters", "-nowarn", "-Xmaxerrs", "100000");

    private final StandardJavaFileManager fileManager;
    private final Map<URI, SourceFile> files = new HashMap<>();
    private final Map<SourceFile, Problems.Entry> syntaxErrors = new HashMap<>();
    private final List<TypeElement> declared = new ArrayList<>();
    private final Map<TypeElement, List<TypeElement>> subtypes = new HashMap<>();
    private final Elements elements;
    private final Types types;
    private final Trees trees;
    private @Nullable Set<String> closedPackages;

    /** Parses {@code sources}. Leave module-info.java out: everything is read as if on the class path. */
    public Compilation(JavaCompiler compiler, List<SourceFile> sources, List<Path> classPath) throws IOException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        fileManager = compiler.getStandardFileManager(diagnostics, Locale.ROOT, null);
        fileManager.setLocationFromPaths(
                StandardLocation.CLASS_PATH,
                classPath.stream().filter(Files::exists).toList());
        fileManager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        List<JavaFileObject> inputs = new ArrayList<>();
        for (SourceFile source : sources) {
            files.put(source.path().toUri(), source);
            inputs.add(input(source.path().toUri(), source.text()));
        }
        // The compiler refuses to start with no file at all.
        inputs.add(input(URI.create("string:///Empty.java"), ""));
        JavacTask task =
                (JavacTask) compiler.getTask(Writer.nullWriter(), fileManager, diagnostics, OPTIONS, null, inputs);
        Iterable<? extends CompilationUnitTree> units = task.parse();
        diagnostics.getDiagnostics().forEach(this::noteSyntaxError);
        elements = task.getElements();
        types = task.getTypes();
        trees = Trees.instance(task);
        // The first look-up makes the compiler enter all declarations.
        elements.getTypeElement("java.lang.Object");
        for (CompilationUnitTree unit : units) {
            for (Tree declaration : unit.getTypeDecls()) {
                if (trees.getElement(new TreePath(new TreePath(unit), declaration)) instanceof TypeElement type) {
                    declare(type);
                }
            }
        }
        declared.sort(Comparator.comparing(Mirrors::name));
        for (TypeElement type : declared) {
            Mirrors.supertypes(type).stream()
                    .skip(1)
                    .forEach(parent -> subtypes.computeIfAbsent(parent, key -> new ArrayList<>())
                            .add(type));
        }
    }

    private static JavaFileObject input(URI uri, String text) {
        return new SimpleJavaFileObject(uri, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
    }

    private void noteSyntaxError(Diagnostic<? extends JavaFileObject> diagnostic) {
        SourceFile file = diagnostic.getSource() == null
                ? null
                : files.get(diagnostic.getSource().toUri());
        // Whether preview features are allowed is for the real compilation to say.
        if (file != null
                && diagnostic.getKind() == Diagnostic.Kind.ERROR
                && !diagnostic.getCode().contains("preview")) {
            String message =
                    diagnostic.getMessage(Locale.ROOT).lines().findFirst().orElse("");
            syntaxErrors.putIfAbsent(
                    file, new Problems.Entry(position(file, diagnostic.getPosition()), "SyntaxError", message));
        }
    }

    private void declare(TypeElement type) {
        declared.add(type);
        ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::declare);
    }

    public Elements elements() {
        return elements;
    }

    public Types types() {
        return types;
    }

    /** Returns the module's own types, nested ones included, by name. */
    public List<TypeElement> declaredTypes() {
        return declared;
    }

    /** Returns the module's own types that extend or implement {@code type}, at any depth. */
    public List<TypeElement> subtypes(TypeElement type) {
        return subtypes.getOrDefault(type, List.of());
    }

    /** Returns the class of this qualified or binary name, if it is on the class path but too new to be read. */
    public Optional<NewerClass> findNewer(String name) {
        return NewerClass.find(name, fileManager);
    }

    /** The same for a type that did not resolve in the declaration of {@code user}. */
    public Optional<NewerClass> findNewer(TypeMirror type, Element user) {
        if (type.getKind() != TypeKind.ERROR) {
            return Optional.empty();
        }
        // In source, the type has only the name by which it was written.
        String name = ((DeclaredType) type).asElement().toString();
        List<String> candidates = new ArrayList<>(List.of(name));
        TreePath path = trees.getPath(user);
        if (path != null) {
            candidates.add(path.getCompilationUnit().getPackageName() + "." + name);
            for (ImportTree line : path.getCompilationUnit().getImports()) {
                if (line.getQualifiedIdentifier() instanceof MemberSelectTree imported) {
                    String last = imported.getIdentifier().toString();
                    if (last.equals("*") || (name + ".").startsWith(last + ".")) {
                        candidates.add(imported.getExpression() + "." + name);
                    }
                }
            }
        }
        return candidates.stream().flatMap(it -> findNewer(it).stream()).findFirst();
    }

    /** Whether a class is in a dependency that, on the module path, does not open the class's package to all. */
    public boolean isClosed(TypeElement type) {
        if (closedPackages == null) {
            closedPackages = ClosedPackages.of(fileManager.getLocationAsPaths(StandardLocation.CLASS_PATH));
        }
        return closedPackages.contains(
                elements.getPackageOf(type).getQualifiedName().toString());
    }

    /** Finds a class by its qualified or its binary name. */
    public @Nullable TypeElement find(String name) {
        TypeElement type = elements.getTypeElement(name);
        return type != null ? type : elements.getTypeElement(name.replace('$', '.'));
    }

    /** Returns the first syntax error in a file, since later ones tend to follow from it. */
    public Problems.@Nullable Entry syntaxError(@Nullable SourceFile file) {
        return syntaxErrors.get(file);
    }

    /** Returns the file that declares an element, or null if it comes from the class path. */
    public @Nullable SourceFile file(Element element) {
        TreePath path = trees.getPath(element);
        return path == null
                ? null
                : files.get(path.getCompilationUnit().getSourceFile().toUri());
    }

    /** Returns an element's declaration, or null if it comes from the class path. */
    public @Nullable Tree tree(Element element) {
        return trees.getTree(element);
    }

    /** Whether a class has an annotation of this name that the compiler cannot resolve. */
    public boolean hasUnresolvedAnnotation(TypeElement type, String simpleName) {
        String suffix = "." + simpleName;
        return tree(type) instanceof ClassTree tree
                && tree.getModifiers().getAnnotations().stream()
                        .anyMatch(annotation -> ("." + annotation.getAnnotationType()).endsWith(suffix))
                && Annotation.all(type).stream()
                        .noneMatch(annotation -> annotation.name().endsWith(suffix));
    }

    /** Returns where an element's name stands, or {@code fallback} if it comes from the class path. */
    public Position position(Element element, Position fallback) {
        TreePath path = trees.getPath(element);
        SourceFile file = file(element);
        if (path == null || file == null) {
            return fallback;
        }
        SourcePositions positions = trees.getSourcePositions();
        CompilationUnitTree unit = path.getCompilationUnit();
        Tree tree = path.getLeaf();
        long start = positions.getStartPosition(unit, tree);
        Tree modifiers = tree instanceof ClassTree type
                ? type.getModifiers()
                : tree instanceof MethodTree method ? method.getModifiers() : ((VariableTree) tree).getModifiers();
        start = Math.max(0, Math.max(start, positions.getEndPosition(unit, modifiers)));
        Matcher name = Pattern.compile(
                        "(?<![\\w.$])" + Pattern.quote(element.getSimpleName().toString()) + "(?![\\w$])")
                .matcher(file.text());
        return position(file, name.find((int) start) ? name.start() : start);
    }

    /** Returns where an annotation stands, or {@code fallback} if it comes from the class path. */
    public Position position(Element element, AnnotationMirror annotation, Position fallback) {
        TreePath path = trees.getPath(element, annotation);
        SourceFile file = file(element);
        return path == null || file == null
                ? fallback
                : position(
                        file, trees.getSourcePositions().getStartPosition(path.getCompilationUnit(), path.getLeaf()));
    }

    private static Position position(SourceFile file, long offset) {
        if (offset < 0) {
            return Position.of(file.name());
        }
        String before =
                file.text().substring(0, (int) Math.min(offset, file.text().length()));
        int line = 1 + (int) before.chars().filter(c -> c == '\n').count();
        return new Position(file.name(), line, before.length() - before.lastIndexOf('\n'));
    }

    @Override
    public void close() throws IOException {
        fileManager.close();
    }
}
