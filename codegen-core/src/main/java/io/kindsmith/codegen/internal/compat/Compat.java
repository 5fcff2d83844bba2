package io.kindsmith.codegen.internal.compat;

import io.kindsmith.codegen.internal.input.schema.SchemaInput;
import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A project's CRDs, ready to be compared with those of an earlier release. */
public final class Compat {
    /**
     * The outcome of a comparison. Findings are in the order of their CRDs, versions and fields.
     *
     * @param changed how many of the baseline's CRDs the project no longer has as they were, even if only a description differs
     * @param breaks the findings that break objects or clients, and are not accepted
     * @param warnings the other findings that are not accepted
     * @param accepted how many findings were accepted
     * @param staleAcceptances the acceptances that match no finding
     */
    public record Outcome(
            int changed, List<Finding> breaks, List<Finding> warnings, int accepted, List<String> staleAcceptances) {}

    /** By {@code plural.group}. */
    private final Map<String, Crd> crds = new TreeMap<>();

    /** Adds the project's CRDs in these files. Each takes the place of one of its name that an earlier call added. */
    public void add(List<InputFile> files, Problems problems) {
        crds.putAll(read(files, problems));
    }

    public boolean isEmpty() {
        return crds.isEmpty();
    }

    /**
     * Compares the project's CRDs with the baseline's. If there are {@code problems} afterwards, nothing was compared.
     *
     * @param acceptances {@linkplain Finding#id ids} of findings, in which any white space counts as one space
     */
    public Outcome compareWith(List<InputFile> baseline, Collection<String> acceptances, Problems problems) {
        Map<String, Crd> old = read(baseline, problems);
        if (old.isEmpty() && problems.isEmpty()) {
            problems.add(
                    Position.of("baseline"),
                    "NoCrds",
                    "the baseline holds no CRD: name a folder or a jar with the CRDs of the earlier release");
        }
        if (!problems.isEmpty()) {
            return new Outcome(0, List.of(), List.of(), 0, List.of());
        }

        List<Finding> findings = new ArrayList<>();
        old.forEach((name, before) -> {
            Crd after = crds.get(name);
            if (after == null) {
                removed(name, before, Place.of(before, findings));
            } else {
                CrdComparison.compare(before, after, Place.of(before, findings));
            }
        });
        crds.forEach((name, crd) -> VersionComparison.compare(crd, old.get(name), Place.of(crd, findings)));

        Set<String> ids = new LinkedHashSet<>();
        acceptances.forEach(text -> ids.add(text.strip().replaceAll("\\s+", " ")));
        ids.remove("");
        List<Finding> open =
                findings.stream().filter(finding -> !ids.contains(finding.id())).toList();
        findings.forEach(finding -> ids.remove(finding.id()));
        return new Outcome(
                (int) old.entrySet().stream()
                        .filter(before -> !isUnchanged(before.getKey(), before.getValue()))
                        .count(),
                open.stream().filter(Finding::breaks).toList(),
                open.stream().filter(finding -> !finding.breaks()).toList(),
                findings.size() - open.size(),
                List.copyOf(ids));
    }

    private boolean isUnchanged(String name, Crd old) {
        Crd now = crds.get(name);
        return now != null && Json.same(old.spec(), now.spec());
    }

    private void removed(String name, Crd old, Place place) {
        String cause = crds.values().stream()
                .filter(crd -> crd.group().equals(old.group()) && crd.kind().equals(old.kind()))
                .map(crd -> "the plural is now " + crd.plural() + ", which makes another CRD than " + name)
                .findFirst()
                .orElse("the project has no CRD " + name);
        place.report(Rule.KIND_REMOVED, old.spec(), cause + ", and deleting a CRD deletes all its objects");
    }

    private static Map<String, Crd> read(List<InputFile> files, Problems problems) {
        Map<String, Crd> crds = new TreeMap<>();
        SchemaInput.readCrds(files, problems).forEach((name, document) -> crds.put(name, Crd.of(document)));
        return crds;
    }
}
