package io.kindsmith.maven.internal;

import io.kindsmith.codegen.GeneratorOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;

/** The files that Maven will copy into a project's classes folder, by their paths there. */
public final class ProjectResources {
    /** Where a jar keeps its CRDs. */
    static final String CRDS = "META-INF/fabric8/";

    /** An exclude that matches nothing, put after each of ours to tell it from the user's. */
    private static final String TAKEN_OVER = "(taken over by Kindsmith)";

    private final MavenProject project;

    public ProjectResources(MavenProject project) {
        this.project = project;
    }

    /** Returns the files that would be copied to this path, had it not been {@linkplain #takeOver taken over}. */
    List<Path> find(String path) {
        return project.getResources().stream()
                .filter(resource -> provides(resource, path))
                .map(resource -> folder(resource).resolve(below(resource, path)))
                .toList();
    }

    /** Returns the CRD files among the resources, by their paths in the project. */
    public Map<String, Path> crdFiles() throws IOException {
        Map<String, Path> files = new TreeMap<>();
        schemaFiles().forEach((path, file) -> {
            if (path.startsWith(CRDS)) {
                files.put(ProjectPaths.relative(ProjectPaths.of(project.getBasedir()), file), file);
            }
        });
        return files;
    }

    Map<String, Path> schemaFiles() throws IOException {
        Map<String, Path> files = new TreeMap<>();
        for (Resource resource : project.getResources()) {
            for (String path :
                    GeneratorOptions.findSchemaFiles(folder(resource)).keySet()) {
                if (patterns(resource).matches(path)) {
                    files.put(prefix(resource) + path, folder(resource).resolve(path));
                }
            }
        }
        return files;
    }

    /** Keeps Maven from copying the user's file over one that has been merged with it. */
    void takeOver(String path) {
        for (Resource resource : project.getResources()) {
            if (provides(resource, path) && !resource.getExcludes().contains(below(resource, path))) {
                List<String> excludes = new ArrayList<>(resource.getExcludes());
                excludes.addAll(List.of(below(resource, path), TAKEN_OVER));
                resource.setExcludes(excludes);
            }
        }
    }

    private boolean provides(Resource resource, String path) {
        return path.startsWith(prefix(resource))
                && Files.isRegularFile(folder(resource).resolve(below(resource, path)))
                && patterns(resource).matches(below(resource, path));
    }

    private static Patterns patterns(Resource resource) {
        List<String> excludes = new ArrayList<>(resource.getExcludes());
        for (int mark = excludes.indexOf(TAKEN_OVER); mark > 0; mark = excludes.indexOf(TAKEN_OVER)) {
            excludes.subList(mark - 1, mark + 1).clear();
        }
        return new Patterns(resource.getIncludes(), excludes);
    }

    private Path folder(Resource resource) {
        return ProjectPaths.of(project.getBasedir()).resolve(resource.getDirectory());
    }

    private String below(Resource resource, String path) {
        return path.substring(prefix(resource).length());
    }

    private String prefix(Resource resource) {
        if (resource.getTargetPath() == null) {
            return "";
        }
        Path classes = Path.of(project.getBuild().getOutputDirectory()).normalize();
        String prefix = ProjectPaths.relative(
                classes, classes.resolve(resource.getTargetPath()).normalize());
        return prefix.isEmpty() ? "" : prefix + "/";
    }
}
