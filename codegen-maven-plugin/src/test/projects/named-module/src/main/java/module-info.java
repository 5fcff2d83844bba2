module com.acme.sites {
    requires io.kindsmith.runtime;
    requires kubernetes.client.api;
    requires kubernetes.model.common;
    requires kubernetes.model.core;
    requires com.fasterxml.jackson.annotation;
    requires org.jspecify;
    requires java.net.http;   // the JDK's transport
    requires jdk.httpserver;  // a manager's probes and metrics, and webhooks
    requires jdk.unsupported; // exit status 0 on SIGTERM, and copies by reflection

    opens com.acme.sites;
    opens com.acme.sites.web.v1;
}
