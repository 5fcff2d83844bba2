package io.kindsmith.codegen;

import io.kindsmith.codegen.internal.input.java.JavaOptions;
import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.KindSelection;
import io.kindsmith.codegen.internal.pipeline.Pipeline;
import io.kindsmith.codegen.internal.shape.ModelOptions;
import io.kindsmith.codegen.internal.workspace.Disk;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What to generate, and from what. Immutable. */
public final class GeneratorOptions {
    final String packageName;
    final Path baseDirectory;
    final List<Path> sourceRoots;
    final Charset encoding;
    final List<Path> classPath;
    final Map<String, Path> schemaFiles;
    final List<String> builtIns;
    final List<String> kindClasses;
    final List<String> includeSchemaKinds;
    final List<String> excludeKinds;
    final boolean reuseKubernetesTypes;
    final Map<String, String> groupNames;
    final Map<String, String> classNames;
    final Map<String, String> existingClasses;
    final List<String> immutableTypes;
    final Map<String, String> copiers;
    final String header;

    private GeneratorOptions(Builder builder) {
        packageName = builder.packageName;
        baseDirectory = builder.baseDirectory;
        sourceRoots = builder.sourceRoots;
        encoding = builder.encoding;
        classPath = builder.classPath;
        schemaFiles = builder.schemaFiles;
        builtIns = builder.builtIns;
        kindClasses = builder.kindClasses;
        includeSchemaKinds = builder.includeSchemaKinds;
        excludeKinds = builder.excludeKinds;
        reuseKubernetesTypes = builder.reuseKubernetesTypes;
        groupNames = builder.groupNames;
        classNames = builder.classNames;
        existingClasses = builder.existingClasses;
        immutableTypes = builder.immutableTypes;
        copiers = builder.copiers;
        header = builder.header;
    }

    /** Starts the options for generating into this Java package. */
    public static Builder builder(String packageName) {
        return new Builder(packageName);
    }

    /**
     * Finds the YAML and JSON files below a folder, for {@link Builder#schemaFiles}. It follows links.
     *
     * @param folder may lie inside a jar, or not exist
     * @return the files by their relative paths, with forward slashes
     */
    public static SortedMap<String, Path> findSchemaFiles(Path folder) throws IOException {
        return Disk.schemaFiles(folder);
    }

    /** The class path is a parameter because a workspace adds the modules that it has compiled. */
    Pipeline pipeline(List<Path> classPath) {
        return new Pipeline(
                packageName,
                schemaFiles.entrySet().stream()
                        .map(file -> new InputFile(file.getValue(), file.getKey()))
                        .toList(),
                includeSchemaKinds,
                excludeKinds,
                groupNames,
                new JavaOptions(
                        baseDirectory,
                        sourceRoots,
                        encoding,
                        classPath,
                        builtIns,
                        kindClasses,
                        KindSelection.matching(excludeKinds),
                        immutableTypes,
                        copiers),
                new ModelOptions(reuseKubernetesTypes, classNames, existingClasses, classPath, sourceRoots));
    }

    /** Returns every option that is not a path, for the fingerprint. Files count by their contents instead. */
    List<Object> settings() {
        return List.of(
                packageName,
                encoding,
                builtIns,
                kindClasses,
                includeSchemaKinds,
                excludeKinds,
                reuseKubernetesTypes,
                groupNames,
                classNames,
                existingClasses,
                immutableTypes,
                copiers,
                header);
    }

    /** Returns whether any setting makes the generator look for a class of the user's. */
    boolean namesClasses() {
        return !(kindClasses.isEmpty() && existingClasses.isEmpty() && immutableTypes.isEmpty() && copiers.isEmpty());
    }

    /** Builds {@link GeneratorOptions}. Values are checked by {@link Generator#generate}, all at once. */
    public static final class Builder {
        private final String packageName;
        private Path baseDirectory = Path.of("").toAbsolutePath();
        private List<Path> sourceRoots = List.of();
        private Charset encoding = StandardCharsets.UTF_8;
        private List<Path> classPath = List.of();
        private Map<String, Path> schemaFiles = Map.of();
        private List<String> builtIns = List.of();
        private List<String> kindClasses = List.of();
        private List<String> includeSchemaKinds = List.of();
        private List<String> excludeKinds = List.of();
        private boolean reuseKubernetesTypes = true;
        private Map<String, String> groupNames = Map.of();
        private Map<String, String> classNames = Map.of();
        private Map<String, String> existingClasses = Map.of();
        private List<String> immutableTypes = List.of();
        private Map<String, String> copiers = Map.of();
        private String header = "";

        private Builder(String packageName) {
            this.packageName = packageName;
        }

        /** Sets the module's folder, where relative source roots and messages' paths start. The default is the working directory. */
        public Builder baseDirectory(Path baseDirectory) {
            this.baseDirectory = baseDirectory;
            return this;
        }

        /** Sets the folders to search for types annotated {@code @GenClient}. */
        public Builder sourceRoots(List<Path> sourceRoots) {
            this.sourceRoots = List.copyOf(sourceRoots);
            return this;
        }

        /** Sets the encoding of the Java sources that are read. The default is UTF-8. */
        public Builder encoding(Charset encoding) {
            this.encoding = encoding;
            return this;
        }

        /** Sets the class path that the generated code will be compiled against. */
        public Builder classPath(List<Path> classPath) {
            this.classPath = List.copyOf(classPath);
            return this;
        }

        /** Sets the CRD and OpenAPI files to read, by the name that messages give them. A path may lie inside a jar. */
        public Builder schemaFiles(Map<String, Path> schemaFiles) {
            this.schemaFiles = sorted(schemaFiles);
            return this;
        }

        /** Sets the built-in kinds to generate for, as {@code apps/v1/Deployment}, {@code v1/*} or {@code *}. */
        public Builder builtIns(List<String> builtIns) {
            this.builtIns = List.copyOf(builtIns);
            return this;
        }

        /** Sets the qualified names of further kinds on the class path, annotated or not. */
        public Builder kindClasses(List<String> kindClasses) {
            this.kindClasses = List.copyOf(kindClasses);
            return this;
        }

        /** Keeps only those kinds of the schema files that match one of these patterns. The default keeps all. */
        public Builder includeSchemaKinds(List<String> includeSchemaKinds) {
            this.includeSchemaKinds = List.copyOf(includeSchemaKinds);
            return this;
        }

        /** Leaves out the kinds that match one of these patterns, wherever they come from. */
        public Builder excludeKinds(List<String> excludeKinds) {
            this.excludeKinds = List.copyOf(excludeKinds);
            return this;
        }

        /** Sets whether Kubernetes' own types inside a schema become fabric8's classes, as they do by default. */
        public Builder reuseKubernetesTypes(boolean reuseKubernetesTypes) {
            this.reuseKubernetesTypes = reuseKubernetesTypes;
            return this;
        }

        /** Sets the short names of API groups, from which their packages and accessors are made. */
        public Builder groupNames(Map<String, String> groupNames) {
            this.groupNames = sorted(groupNames);
            return this;
        }

        /** Pins the simple names of generated classes, by schema path. */
        public Builder classNames(Map<String, String> classNames) {
            this.classNames = sorted(classNames);
            return this;
        }

        /** Sets classes to use instead of generating any, by schema path. */
        public Builder existingClasses(Map<String, String> existingClasses) {
            this.existingClasses = sorted(existingClasses);
            return this;
        }

        /** Sets the qualified names of classes that a deep copy may share. */
        public Builder immutableTypes(List<String> immutableTypes) {
            this.immutableTypes = List.copyOf(immutableTypes);
            return this;
        }

        /** Sets the static methods that copy classes, as {@code com.acme.Copiers#copy}, by qualified class name. */
        public Builder copiers(Map<String, String> copiers) {
            this.copiers = sorted(copiers);
            return this;
        }

        /** Sets a licence header for every Java file, as plain text or as a whole comment. */
        public Builder header(String header) {
            this.header = header;
            return this;
        }

        /** Returns the options. */
        public GeneratorOptions build() {
            return new GeneratorOptions(this);
        }

        private static <V> Map<String, V> sorted(Map<String, V> map) {
            return Collections.unmodifiableMap(new TreeMap<>(map));
        }
    }
}
