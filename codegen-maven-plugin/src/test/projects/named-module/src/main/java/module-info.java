module com.acme.sites {
    requires io.kindsmith.runtime;
    requires kubernetes.client.api;
    requires kubernetes.model.common;
    requires kubernetes.model.core;
    requires com.fasterxml.jackson.annotation;
    requires org.jspecify;
    requires java.net.http;

    opens com.acme.sites;
    opens com.acme.sites.web.v1;
}
