package io.kindsmith.codegen.internal.scaffold;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What all of a project's webhooks share, and the first one adds: the dependency, the flags, and a Kustomize component
 * with the Service and the certificate. The component patches the Deployment and the CRDs, so their files do not change.
 */
final class WebhookServer {
    static final String FOLDER = "deploy/webhook/";

    private static final String COMPONENT = FOLDER + "kustomization.yaml";
    private static final Pattern LAUNCH = Pattern.compile("(?:\\R[ \t]*)?(?=\\.launch\\s*\\()");

    private final Project project;
    private final Changes changes;
    private final Deploy deploy;

    WebhookServer(Project project, Changes changes, Deploy deploy) {
        this.project = project;
        this.changes = changes;
        this.deploy = deploy;
    }

    boolean exists() {
        return changes.exists(COMPONENT);
    }

    /** Has {@code Main} call the class's {@code addTo}. */
    void register(String className) throws IOException {
        String main = project.mainPath("Main");
        changes.edit(
                "pom.xml",
                text -> PomText.withDependency(text, "kindsmith-webhook"),
                "webhooks need the dependency io.kindsmith:kindsmith-webhook: add it");
        changes.edit(
                main,
                WebhookServer::withFlags,
                "webhooks need their flags: call .flags(Webhooks.FLAGS) on the Launcher in this file");
        changes.insert(main, className + ".addTo(manager);");
    }

    void addConfiguration(String file, Map<String, Object> values) throws IOException {
        if (add(file, "webhook-configuration.yaml", values)) {
            changes.insert(COMPONENT, Changes.MARKER + ":resources", "- " + file);
        }
    }

    void patchCrd(String file, Map<String, Object> values) throws IOException {
        deploy.mustInstall(Deploy.crdPath(String.valueOf(values.get("resource"))));
        if (add(file, "webhook-conversion.yaml", values)) {
            changes.insert(COMPONENT, Changes.MARKER + ":patches", "- path: " + file);
        }
    }

    /** Adds a file to the component, and the component if it is the first. Returns false if that has been refused. */
    private boolean add(String file, String template, Map<String, Object> own) throws IOException {
        Optional<Map<String, Object>> deployment = deploy.describeDeployment();
        if (deployment.isEmpty()) {
            return false;
        }
        Map<String, Object> values = new HashMap<>(own);
        values.putAll(deployment.get());
        if (!exists()) {
            for (String name : List.of("kustomization", "service", "certificate", "deployment")) {
                changes.create(FOLDER + name + ".yaml", Template.render("webhook-" + name + ".yaml", values));
            }
            deploy.addComponent("webhook");
            if (changes.exists("README.md")) {
                changes.append("README.md", Template.render("webhook-readme.md", values));
            }
        }
        changes.create(FOLDER + file, Template.render(template, values));
        return true;
    }

    private static Optional<String> withFlags(String main) {
        String code = JavaText.code(main);
        if (code.contains("Webhooks.FLAGS")) {
            return Optional.of(main);
        }
        Matcher launch = LAUNCH.matcher(code);
        return launch.find()
                ? Optional.of(JavaText.withImport(
                        main.substring(0, launch.end()) + ".flags(Webhooks.FLAGS)" + launch.group()
                                + main.substring(launch.end()),
                        "io.kindsmith.webhook.Webhooks"))
                : Optional.empty();
    }
}
