package io.kindsmith.codegen;

import static io.kindsmith.codegen.Report.count;

import io.kindsmith.codegen.internal.compat.Compat;
import io.kindsmith.codegen.internal.compat.Finding;
import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Compares a project's CRDs with an earlier release's, for changes that break stored objects or existing clients. Files
 * are given by the names that messages use for them, and documents other than CRDs are passed over.
 */
public final class CompatCheck {
    private final Compat compat = new Compat();

    private CompatCheck() {}

    /** Returns a check that has no CRDs yet. */
    public static CompatCheck create() {
        return new CompatCheck();
    }

    /**
     * Adds the project's CRDs in these files. Each takes the place of one with its name that an earlier call added.
     *
     * @throws GenerationException if a file is at fault
     */
    public void addCrds(Map<String, Path> files) throws GenerationException {
        Problems problems = new Problems();
        compat.add(inputs(files), problems);
        GenerationException.throwIfAny(problems);
    }

    /** Returns whether any CRD has been added. */
    public boolean hasCrds() {
        return !compat.isEmpty();
    }

    /**
     * Returns a report that passes unless a change is certain to break something, and is not accepted.
     *
     * @param acceptedFindings the texts that an earlier report gave within {@code <finding>}
     * @throws GenerationException if a file of the baseline is at fault, or none holds a CRD
     */
    public Report compareWith(Map<String, Path> baseline, Collection<String> acceptedFindings)
            throws GenerationException {
        Problems problems = new Problems();
        Compat.Outcome outcome = compat.compareWith(inputs(baseline), acceptedFindings, problems);
        GenerationException.throwIfAny(problems);

        List<String> warnings = lines(outcome.warnings());
        outcome.staleAcceptances()
                .forEach(text -> warnings.add("acceptedFindings: [StaleAcceptance] \"" + text
                        + "\" matches no finding: remove it, or copy the finding again"));
        int breaks = outcome.breaks().size();
        if (breaks == 0) {
            return new Report(true, List.of(summary(outcome)), warnings);
        }
        List<String> lines = lines(outcome.breaks());
        lines.add(
                0,
                breaks + (breaks == 1 ? " change breaks" : " changes break") + " stored objects or existing clients:");
        return new Report(false, lines, warnings);
    }

    private static String summary(Compat.Outcome outcome) {
        return "Compatible with the baseline: " + count(outcome.changed(), "CRD") + " changed, "
                + count(outcome.warnings().size(), "warning") + ", " + count(outcome.accepted(), "accepted finding");
    }

    private static List<String> lines(List<Finding> findings) {
        List<String> lines = new ArrayList<>();
        for (Finding finding : findings) {
            lines.add(finding.toString());
            lines.add("    <finding>" + finding.id() + "</finding>");
        }
        return lines;
    }

    private static List<InputFile> inputs(Map<String, Path> files) {
        return files.entrySet().stream()
                .map(file -> new InputFile(file.getValue(), file.getKey()))
                .toList();
    }
}
