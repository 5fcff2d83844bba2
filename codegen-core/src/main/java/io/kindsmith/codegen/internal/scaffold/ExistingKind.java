package io.kindsmith.codegen.internal.scaffold;

import static io.kindsmith.codegen.internal.scaffold.Request.Option.API_VERSION;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.GROUP;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.KIND;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.PLURAL;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.SCOPE;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.WEBHOOKS;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.input.schema.InputFiles;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.scaffold.Naming.Named;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds a version, a conversion or admission webhooks to a kind that the project has. */
final class ExistingKind {

    private final Request request;
    private final Project project;
    private final Charset encoding;
    private final Naming naming;
    private final Changes changes;
    private final List<Kind> versions;
    private final Kind any;
    private final List<String> notes = new ArrayList<>();

    ExistingKind(Request request, Target.Existing target, Naming naming, List<Kind> versions, Changes changes) {
        this.request = request;
        this.project = target.project();
        this.encoding = target.pipeline().javaOptions().encoding();
        this.naming = naming;
        this.changes = changes;
        this.versions = versions;
        this.any = versions.get(0);
    }

    /** Returns the versions of the project's kind that the options name. There are none if that kind is new. */
    static List<Kind> find(Request request, Naming naming) {
        NewKind.version(request); // It may give the group.
        List<Kind> found = naming.ownKinds().stream()
                .filter(kind -> request.get(KIND).filter(kind.name()::equals).isPresent())
                .filter(kind ->
                        request.get(GROUP).stream().allMatch(kind.groupVersion().group()::equals))
                .toList();
        // If several groups have it, the option that is missing is reported as for a new kind.
        return found.stream().map(NewKind::resourceOf).distinct().count() == 1 ? found : List.of();
    }

    /** Adds the files to the changes, and returns what the user should know about them. */
    List<String> plan(Set<Admission> admissions, WebhookServer server) throws IOException {
        request.mustBe(PLURAL, any.plural(), any.name());
        request.mustBe(SCOPE, any.namespaced() ? "Namespaced" : "Cluster", any.name());
        Optional<String> version = NewKind.version(request);
        Optional<Kind> added =
                version.filter(name -> !versionNames().contains(name)).map(this::inVersion);
        boolean converts = added.isPresent() || (version.isPresent() && admissions.isEmpty());
        if (!request.problems().isEmpty()) {
            return notes;
        }
        if (added.isEmpty() && admissions.isEmpty() && !(converts && versions.size() > 1 && project.controller())) {
            refuseAsDuplicate();
            return notes;
        }
        naming.extend(project, added, request.problems());
        if (!request.problems().isEmpty()) {
            return notes;
        }
        KindNames names = names();
        if (converts) {
            addConversion(new ConversionFiles(project, names, changes), added, server);
        }
        if (!admissions.isEmpty()) {
            addAdmission(names, admissions, version, server);
        }
        return notes;
    }

    private void addConversion(ConversionFiles files, Optional<Kind> added, WebhookServer server) throws IOException {
        Optional<Kind> stored = stored();
        if (stored.isEmpty()) {
            return;
        }
        List<Named> all = new ArrayList<>(versions.stream().map(naming::named).toList());
        Named hub = files.hubAmong(all).orElse(naming.named(stored.get()));
        if (added.isPresent()) {
            all.add(naming.named(added.get()));
            copyTypes(hub, naming.named(added.get()));
        }
        if (!project.controller()) {
            notes.add("A client project serves no webhook: before the versions of " + any.name()
                    + " differ, its controller needs a conversion.");
        } else if (!files.plan(hub, all, server)) {
            refuseAsDuplicate();
        }
    }

    private void copyTypes(Named hub, Named added) throws IOException {
        Kind from = hub.resource().kind();
        Optional<VersionTypes> types = VersionTypes.of(project, from, encoding);
        if (types.isEmpty()) {
            request.refuse(
                    API_VERSION,
                    "VersionNotInCrd",
                    any.name() + " comes from a CRD, which has only " + String.join(", ", versionNames()) + ": copy the"
                            + " entry at " + from.position() + ", give it \"name: "
                            + added.version().groupVersion().version() + "\" and \"storage: false\""
                            + (project.controller() ? ", and run this again for the conversion" : ""));
            return;
        }
        Set<ClassName> kinds = naming.ownKinds().stream()
                .map(kind -> naming.named(kind).resource().type())
                .collect(Collectors.toSet());
        notes.addAll(types.get().copy(hub.version(), added.version(), kinds, changes, request.problems()));
    }

    /** Returns the stored version, or reports that the project does not make the whole CRD of the kind. */
    private Optional<Kind> stored() throws IOException {
        Map<String, Boolean> inCrd =
                naming.manifest(any).map(Crd::storageByVersion).orElse(Map.of());
        if (!versionNames().containsAll(inCrd.keySet())) {
            request.problems()
                    .add(
                            Position.of("pom.xml"),
                            "KindLeftOut",
                            "includeSchemaKinds or excludeKinds leave out a version of " + any.name()
                                    + ", and the conversion needs them all: change them, and run this again");
            return Optional.empty();
        }
        for (Kind kind : versions) {
            Optional<VersionTypes> types = VersionTypes.of(project, kind, encoding);
            if (types.isPresent()
                    ? types.get().isStored()
                    : inCrd.getOrDefault(kind.groupVersion().version(), false)) {
                return Optional.of(kind);
            }
        }
        request.refuse(
                KIND,
                "NoStoredVersion",
                "neither a CRD of this project nor a class below " + project.typesPackage()
                        + " is the stored version of " + any.name() + ": mark one, or add the version where the kind is"
                        + " defined");
        return Optional.empty();
    }

    /** The webhooks are for the version of the example, which the reconciler and its tests use too. */
    private void addAdmission(KindNames names, Set<Admission> wanted, Optional<String> asked, WebhookServer server)
            throws IOException {
        Optional<Kind> used = versionOfExample(names);
        if (used.isEmpty()) {
            request.problems()
                    .add(
                            Position.of(names.examplePath()),
                            "MissingExample",
                            "the webhooks' tests need a valid " + any.name() + " in this file, in the version that the"
                                    + " webhooks should see: add one, and run this again");
            return;
        }
        String version = used.get().groupVersion().version();
        Map<String, Object> values = names.values(project, naming.named(used.get()));
        values.put(
                "celRules",
                JavaText.code(changes.text(project.testPath(names.stem() + "ReconcilerTest")))
                        .contains("ignoreCelRules"));
        AdmissionFiles files = new AdmissionFiles(project, names, values, changes);
        for (Admission admission : wanted) {
            if (files.has(admission)) {
                notes.add(any.name() + " has a " + admission + " webhook already, which is left as it is.");
            } else {
                files.plan(admission, server);
            }
        }
        if (changes.isEmpty()) {
            request.refuse(
                    WEBHOOKS,
                    "DuplicateWebhook",
                    "nothing is left to add: " + any.name() + " has "
                            + wanted.stream()
                                    .map(admission -> names.stem() + admission.handler)
                                    .collect(Collectors.joining(" and ")));
        } else if (asked.filter(name -> !name.equals(version)).isPresent()) {
            notes.add("The admission webhooks take " + version + ", as " + names.examplePath()
                    + " does. The API server converts requests in other versions for them.");
        }
    }

    /** A kind keeps the short names that it got before another group had one of its name. */
    private KindNames names() {
        KindNames plain = KindNames.of(naming.named(any), false);
        return naming.hasNamesake(any) && versionOfExample(plain).isEmpty()
                ? KindNames.of(naming.named(any), true)
                : plain;
    }

    private Optional<Kind> versionOfExample(KindNames names) {
        InputFile file = new InputFile(project.directory().resolve(names.examplePath()), names.examplePath());
        return InputFiles.read(file, Files.exists(file.path()) ? request.problems() : new Problems()).stream()
                .limit(1)
                .flatMap(example -> versions.stream()
                        .filter(kind -> kind.id().equals(example.text("apiVersion") + "/" + example.text("kind"))))
                .findFirst();
    }

    private void refuseAsDuplicate() {
        request.refuse(
                KIND,
                "DuplicateKind",
                "the project has " + any.name() + " in " + String.join(", ", versionNames()) + " (" + any.position()
                        + "): name another version with -DapiVersion"
                        + (project.controller() ? ", add -Dwebhooks," : "") + " or choose another kind");
    }

    private List<String> versionNames() {
        return versions.stream().map(kind -> kind.groupVersion().version()).toList();
    }

    /** The class is named later. It lies outside the generated packages, so it changes no other name. */
    private Kind inVersion(String version) {
        return new Kind(
                new GroupVersion(any.groupVersion().group(), version),
                any.name(),
                any.plural(),
                any.namespaced(),
                any.verbs(),
                null,
                new Definition.FromClass(ClassName.get("", any.name()), false, false),
                Position.of(API_VERSION.toString()));
    }
}
