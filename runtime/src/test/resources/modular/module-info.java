@SuppressWarnings("requires-automatic")
module demo {
    requires io.kindsmith.runtime;
    requires kubernetes.client.api;
    requires kubernetes.model.common;
    requires kubernetes.model.core;
    requires com.fasterxml.jackson.annotation;
    requires java.net.http;

    opens demo.opened;

    exports demo.exported;
}
