package io.kindsmith.codegen.internal.scaffold;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.names.Api;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The annotated types of one version of a kind, as the user has them now. A new version starts as their copy. */
record VersionTypes(Project project, Kind kind, ClassName type, Charset encoding) {

    private static final Pattern VERSION = Pattern.compile("(@(?:[\\w.]+\\.)?Version)\\s*\\([^)]*\\)");
    private static final Pattern NOT_STORED = Pattern.compile("\\bstorage\\s*=\\s*false\\b");

    /** It is empty unless the kind's class is a source file of which the build makes a CRD. */
    static Optional<VersionTypes> of(Project project, Kind kind, Charset encoding) {
        return kind.definition() instanceof Definition.FromClass definition
                        && (definition.type().packageName() + ".").startsWith(project.typesPackage() + ".")
                ? Optional.of(new VersionTypes(project, kind, definition.type(), encoding))
                        .filter(types -> Files.isRegularFile(types.file(types.fileName())))
                : Optional.empty();
    }

    boolean isStored() throws IOException {
        return versionAnnotations(read(fileName())).stream()
                .noneMatch(annotation -> NOT_STORED.matcher(annotation.group()).find());
    }

    /**
     * Copies the kind's class, and the classes of its package that it leads to, into the package of a new version.
     *
     * @param kinds the classes of the project's kinds, which are imported and never copied along
     * @return what the user should know
     */
    List<String> copy(Api.Version from, Api.Version to, Set<ClassName> kinds, Changes changes, Problems problems)
            throws IOException {
        String version = to.groupVersion().version();
        if (type.enclosingClassName() != null
                || versionAnnotations(read(fileName())).size() != 1) {
            problems.add(
                    kind.position(),
                    "TypesNotCopied",
                    "only a top-level class with the one @Version of its file can be copied: write the class of "
                            + version + " with storage = false, and run this again for the conversion");
            return List.of();
        }
        String target =
                type.packageName().replaceFirst(Pattern.quote("." + lastPart(from)) + "$", "") + "." + lastPart(to);
        Map<String, String> sources = new TreeMap<>();
        collect(fileName(), kinds, sources);
        collect("package-info", kinds, sources);
        List<String> notes = new ArrayList<>();
        for (Map.Entry<String, String> source : sources.entrySet()) {
            String path = Project.javaPath("main", target, source.getKey());
            boolean isKind = source.getKey().equals(fileName());
            if (isKind || !changes.exists(path)) {
                String text = moved(source.getValue(), target, sources.keySet(), kinds);
                changes.create(path, (isKind ? withVersion(text, version) : text).getBytes(encoding));
            } else if (!source.getKey().equals("package-info")) {
                notes.add(path + " is there already, so the new version uses it as it is.");
            }
        }
        return notes;
    }

    private void collect(String name, Set<ClassName> kinds, Map<String, String> sources) throws IOException {
        // The real path tells "spec" from "Spec" where the file system does not.
        if (sources.containsKey(name)
                || !Files.isRegularFile(file(name))
                || !file(name).toRealPath(LinkOption.NOFOLLOW_LINKS).endsWith(name + ".java")) {
            return;
        }
        String text = read(name);
        sources.put(name, text);
        for (String word : JavaText.words(text.replace(type.packageName() + ".", " "))) {
            if (kinds.stream()
                    .noneMatch(other -> isBeside(other) && other.simpleName().equals(word))) {
                collect(word, kinds, sources);
            }
        }
    }

    private String moved(String text, String target, Set<String> copied, Set<ClassName> kinds) {
        Set<String> words = JavaText.words(text);
        String old = Pattern.quote(type.packageName());
        String result = Pattern.compile("\\b" + old + "(?=\\s*;|\\.(\\p{javaJavaIdentifierPart}+))")
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null || copied.contains(found.group(1)) ? target : found.group()));
        for (ClassName other : new TreeSet<>(kinds)) {
            if (isBeside(other) && words.contains(other.simpleName()) && !copied.contains(other.simpleName())) {
                result = JavaText.withImport(result, other.canonicalName());
            }
        }
        return result;
    }

    private static String withVersion(String text, String version) {
        MatchResult old = versionAnnotations(text).get(0);
        return text.substring(0, old.start()) + old.group(1) + "(value = \"" + version + "\", storage = false)"
                + text.substring(old.end());
    }

    private static List<MatchResult> versionAnnotations(String text) {
        return VERSION.matcher(JavaText.code(text)).results().toList();
    }

    private static String lastPart(Api.Version version) {
        return version.packageName().substring(version.packageName().lastIndexOf('.') + 1);
    }

    private boolean isBeside(ClassName other) {
        return other.packageName().equals(type.packageName()) && other.enclosingClassName() == null;
    }

    private String fileName() {
        return type.topLevelClassName().simpleName();
    }

    private Path file(String name) {
        return project.directory().resolve(Project.javaPath("main", type.packageName(), name));
    }

    private String read(String name) throws IOException {
        return Files.readString(file(name), encoding);
    }
}
