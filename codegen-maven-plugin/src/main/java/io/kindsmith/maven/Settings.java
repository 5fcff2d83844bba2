package io.kindsmith.maven;

import io.kindsmith.codegen.GeneratorOptions;
import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parameters as the generator takes them. Its {@code toString()} is part of the input's fingerprint. */
record Settings(
        String packageName,
        Charset encoding,
        List<String> builtIns,
        List<String> kindClasses,
        List<String> includeSchemaKinds,
        List<String> excludeKinds,
        boolean reuseKubernetesTypes,
        Map<String, String> groupNames,
        Map<String, String> classNames,
        Map<String, String> existingClasses,
        List<String> immutableTypes,
        Map<String, String> copiers,
        String header) {

    static Settings of(GeneratorMojo mojo, Faults faults) throws IOException {
        if (mojo.sourceDirectories != null) {
            mojo.sourceDirectories.stream()
                    .filter(folder -> folder == null || !folder.isDirectory())
                    .forEach(folder ->
                            faults.add("sourceDirectories", "MissingDirectory", "there is no folder " + folder));
        }
        return new Settings(
                PackageNames.orDefault(mojo.packageName, mojo.project.getGroupId()),
                charset(mojo.encoding, faults),
                texts(mojo.builtIns),
                texts(mojo.kindClasses),
                texts(mojo.includeSchemaKinds),
                texts(mojo.excludeKinds),
                mojo.reuseKubernetesTypes,
                map("groupNames", "<group> and <name>", mojo.groupNames, it -> it.group, it -> it.name, faults),
                map("classNames", "<path> and <name>", mojo.classNames, it -> it.path, it -> it.name, faults),
                map("existingClasses", "<path> and <name>", mojo.existingClasses, it -> it.path, it -> it.name, faults),
                texts(mojo.immutableTypes),
                map("copiers", "<type> and <method>", mojo.copiers, it -> it.type, it -> it.method, faults),
                header(mojo.header, mojo.headerFile, faults));
    }

    GeneratorOptions.Builder toOptions() {
        return GeneratorOptions.builder(packageName)
                .encoding(encoding)
                .builtIns(builtIns)
                .kindClasses(kindClasses)
                .includeSchemaKinds(includeSchemaKinds)
                .excludeKinds(excludeKinds)
                .reuseKubernetesTypes(reuseKubernetesTypes)
                .groupNames(groupNames)
                .classNames(classNames)
                .existingClasses(existingClasses)
                .immutableTypes(immutableTypes)
                .copiers(copiers)
                .header(header);
    }

    /** Returns whether any setting makes the generator look for a class of the user's. */
    boolean namesClasses() {
        return !(kindClasses.isEmpty() && existingClasses.isEmpty() && immutableTypes.isEmpty() && copiers.isEmpty());
    }

    /** Maven gives null for an empty element, and leaves the spaces in {@code -Dname="a, b"}. */
    static List<String> texts(List<String> values) {
        return values.stream()
                .filter(Objects::nonNull)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static <T> Map<String, String> map(
            String parameter,
            String parts,
            List<T> entries,
            Function<T, @Nullable String> keyOf,
            Function<T, @Nullable String> valueOf,
            Faults faults) {
        Map<String, String> map = new TreeMap<>();
        for (int i = 0; i < entries.size(); i++) {
            String key = keyOf.apply(entries.get(i));
            String value = valueOf.apply(entries.get(i));
            if (key == null || value == null) {
                faults.add(parameter, "IncompleteSetting", "entry " + (i + 1) + " needs both " + parts);
            } else if (!map.computeIfAbsent(key, absent -> value).equals(value)) {
                faults.add(
                        parameter,
                        "DuplicateSetting",
                        key + " is given both " + map.get(key) + " and " + value + ": remove one");
            }
        }
        return map;
    }

    private static Charset charset(@Nullable String name, Faults faults) {
        try {
            return name == null ? StandardCharsets.UTF_8 : Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            faults.add("encoding", "UnknownEncoding", "Java knows no encoding \"" + name + "\"");
            return StandardCharsets.UTF_8;
        }
    }

    private static String header(@Nullable String text, @Nullable File file, Faults faults) throws IOException {
        if (file == null) {
            return text == null ? "" : withoutPomIndent(text);
        }
        if (text != null) {
            faults.add("header", "DuplicateSetting", "there is a headerFile too: remove one");
        } else if (!file.isFile()) {
            faults.add("headerFile", "MissingFile", "there is no file " + file);
        } else {
            try {
                return Files.readString(file.toPath());
            } catch (CharacterCodingException e) {
                faults.add("headerFile", "UnknownEncoding", file + " is not UTF-8: convert it");
            }
        }
        return "";
    }

    /** Maven trims an element's text, so only the lines after the first still have the POM's indentation. */
    static String withoutPomIndent(String text) {
        int second = text.indexOf('\n') + 1;
        String rest = text.substring(second).stripIndent();
        boolean isStarredBlock = second > 0 && text.startsWith("/*") && rest.startsWith("*");
        return text.substring(0, second) + (isStarredBlock ? rest.indent(1).stripTrailing() : rest);
    }
}
