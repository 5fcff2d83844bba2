package io.kindsmith.maven.internal;

import io.kindsmith.codegen.Problem;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.codehaus.plexus.build.BuildContext;

/** Shows problems at their lines in Eclipse's editors. On the command line it would only log each a second time. */
public final class IdeMarkers {
    private final BuildContext context;
    private final Path base;
    private final String key;
    private final boolean isIde;

    public IdeMarkers(BuildContext context, Path base, String packageName, boolean isIde) {
        this.context = context;
        this.base = base;
        this.key = "kindsmith.markedFiles." + packageName;
        this.isIde = isIde;
    }

    /** Removes the markers of the last run. */
    public void clear() {
        if (isIde && context.getValue(key) instanceof String files) {
            files.lines().distinct().map(File::new).forEach(context::removeMessages);
            context.setValue(key, "");
        }
    }

    public void show(List<Problem> problems) {
        if (!isIde) {
            return;
        }
        for (Problem problem : problems) {
            String message = "[" + problem.tag() + "] " + problem.message();
            File file = file(problem);
            if (isInItsFile(problem)) {
                context.addMessage(file, problem.line(), problem.column(), message, BuildContext.SEVERITY_ERROR, null);
            } else {
                context.addMessage(file, 1, 1, problem.toString(), BuildContext.SEVERITY_ERROR, null);
            }
        }
        context.setValue(
                key, problems.stream().map(problem -> file(problem).getPath()).collect(Collectors.joining("\n")));
    }

    /** A problem with a setting, or inside a jar, is shown on the POM. */
    private File file(Problem problem) {
        return new File(base.toFile(), isInItsFile(problem) ? problem.source() : "pom.xml");
    }

    private boolean isInItsFile(Problem problem) {
        return new File(base.toFile(), problem.source()).isFile();
    }
}
