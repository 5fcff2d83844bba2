import com.acme.Scheme;
import com.acme.gateway.v1.AllowedRoutes;
import com.acme.gateway.v1.BackendRef;
import com.acme.gateway.v1.Gateway;
import com.acme.gateway.v1.GatewaySpec;
import com.acme.gateway.v1.HTTPRoute;
import com.acme.gateway.v1.Listener;
import com.acme.gateway.v1.Namespaces;
import com.acme.gateway.v1.NamespacesFrom;
import com.acme.gateway.v1.SecretObjectReference;
import com.acme.gateway.v1.Tls;
import com.acme.gateway.v1.TlsMode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;

/** Uses the classes whose names later releases of Gateway API would take, were there no lock. */
public final class Consumer {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    /** Its name and percent are newer than 1.0. */
    private static final String ROUTE = """
            {"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute", "metadata": {"name": "shop"},
             "spec": {"rules": [{"name": "all", "filters": [{"type": "RequestMirror",
               "requestMirror": {"percent": 5, "backendRef": {"name": "audit", "port": 8080}}}]}]}}
            """;

    public static void main(String[] args) {
        Tls tls = Tls.builder()
                .withMode(TlsMode.TERMINATE)
                .addToCertificateRefs(
                        SecretObjectReference.builder().withName("shop-tls").build())
                .build();
        Namespaces namespaces =
                Namespaces.builder().withFrom(NamespacesFrom.SAME).build();
        Listener listener = Listener.builder()
                .withPort(443)
                .withTls(tls)
                .withAllowedRoutes(
                        AllowedRoutes.builder().withNamespaces(namespaces).build())
                .build();
        Gateway gateway = Gateway.builder()
                .withName("edge")
                .withSpec(GatewaySpec.builder().addToListeners(listener).build())
                .build();
        expect(json("""
                {"listeners": [{"port": 443, "allowedRoutes": {"namespaces": {"from": "Same"}},
                  "tls": {"mode": "Terminate", "certificateRefs": [{"name": "shop-tls"}]}}]}
                """), json(JSON.asJson(gateway.getSpec())));

        HTTPRoute route = JSON.unmarshal(ROUTE, HTTPRoute.class);
        BackendRef mirror = route.getSpec()
                .getRules()
                .get(0)
                .getFilters()
                .get(0)
                .getRequestMirror()
                .getBackendRef();
        expect(8080, mirror.getPort());
        expect(json(ROUTE), json(JSON.asJson(route.deepCopy())));
        expect(true, Scheme.findResource("gateway.networking.k8s.io", "v1", "gateways").isPresent());
    }

    private static Map<?, ?> json(String text) {
        return JSON.unmarshal(text, Map.class);
    }

    private static void expect(Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new AssertionError("expected " + expected + ", but got " + actual);
        }
    }
}
