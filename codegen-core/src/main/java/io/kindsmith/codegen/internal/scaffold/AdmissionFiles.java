package io.kindsmith.codegen.internal.scaffold;

import com.palantir.javapoet.ClassName;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A kind's admission webhooks, each with its class, its test and its configuration. */
record AdmissionFiles(Project project, KindNames names, Map<String, Object> kindValues, Changes changes) {

    private static final String CONFIGURATIONS = "io.fabric8.kubernetes.api.model.admissionregistration.v1";

    /** A class of that name alone may be the user's own, and is then in the way. */
    boolean has(Admission admission) {
        return changes.exists(project.mainPath(names.stem() + admission.handler))
                && changes.exists(WebhookServer.FOLDER + configurationFile(admission));
    }

    void plan(Admission admission, WebhookServer server) throws IOException {
        String className = names.stem() + admission.handler;
        Map<String, Object> values = new HashMap<>(kindValues);
        values.put("package", project.packageName());
        values.put("handler", className);
        values.put("defaulting", admission == Admission.DEFAULTING);
        values.put("configuration", admission.configuration);
        values.put("Configuration", ClassName.get(CONFIGURATIONS, admission.configuration));
        values.put("configurationPath", WebhookServer.FOLDER + configurationFile(admission));
        values.put("namePrefix", admission.namePrefix);
        values.put("pathPrefix", admission.pathPrefix);
        values.put("dashedGroup", String.valueOf(values.get("group")).replace('.', '-'));
        changes.create(project.mainPath(className), Template.render(admission.handler + ".java", values));
        changes.create(project.testPath(className + "Test"), Template.render("AdmissionTest.java", values));
        server.register(className);
        server.addConfiguration(configurationFile(admission), values);
    }

    private String configurationFile(Admission admission) {
        return names.slug() + "-" + admission + ".yaml";
    }
}
