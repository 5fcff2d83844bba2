package io.kindsmith.runtime.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.runtime.TestLog;
import io.kindsmith.runtime.client.internal.kubeconfig.Kubeconfig;
import io.kindsmith.runtime.client.internal.kubeconfig.KubeconfigException;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A setting that cannot be honoured is refused by name, before any request, and no credential is quoted. */
class RefusedSettingsTest extends ConnectionTestBase {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    RefusedSettingsTest() {
        super(kubernetes, HttpTransport.JDK);
    }

    private static String server() {
        return "server: 'https://" + kubernetes.url().getAuthority() + "'";
    }

    private static void assertRefused(ThrowingCallable call, String message) {
        assertThatThrownBy(call)
                .isInstanceOf(KubeconfigException.class)
                .hasNoCause()
                .hasMessageContaining(message)
                .hasMessageNotContaining("s3cr3t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tokenFile: s3cr3t                                    | tokenFile of user "test" names a file that does not exist
            tokenFile: empty                                     | tokenFile of user "test" is empty
            token: "s3cr3t\\nmore"                               | token of user "test" has characters
            token: s3cr3t, username: jo                          | username of user "test" cannot be used with a token
            as-groups: [dev]                                     | needs as
            as: jö                                               | must be printable ASCII
            client-certificate: ec-sec1.crt                      | client-certificate of user "test" needs a client-key
            client-key: ec-sec1.key                              | client-key of user "test" needs a client-certificate
            client-key: ec-sec1.key, client-key-data: czNjcjN0   | both as a file and as data
            client-certificate: ec-sec1.crt, client-key-data: s3cr3t! | is not Base64
            client-certificate: ec-sec1.crt, client-key: empty   | holds no PEM private key
            client-certificate: empty, client-key: ec-sec1.key   | holds no PEM certificate
            client-certificate: ec-sec1.crt, client-key: locked  | client-key of user "test" is encrypted
            client-certificate: ec-sec1.crt, client-key: ec-pkcs8.key | is not the key of client-certificate
            auth-provider: {name: gcp}                           | auth-provider gcp of user "test" holds no token
            auth-provider: {name: oidc}, exec: {command: ./a}    | cannot be used with auth-provider
            exec: {apiVersion: client.authentication.k8s.io/v1}  | exec of user "test" needs a command
            exec: {command: ./a, apiVersion: v1alpha1}           | needs apiVersion client.authentication.k8s.io/v1
            exec: {command: ./a, apiVersion: client.authentication.k8s.io/v1, interactiveMode: Always} | no terminal
            exec: {command: ./a, apiVersion: client.authentication.k8s.io/v1, installHint: Install a.} | Install a.
            """)
    void user(String fields, String message) throws IOException {
        write("empty", "");
        write("locked", "-----BEGIN ENCRYPTED PRIVATE KEY-----\ns3cr3t\n-----END ENCRYPTED PRIVATE KEY-----\n");
        for (String name : List.of("ec-sec1.crt", "ec-sec1.key", "ec-pkcs8.key")) {
            Files.copy(tls(name), directory.resolve(name));
        }
        assertRefused(() -> connect(kubeconfig(server(), fields)), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            proxy-url: "https://me:s3cr3t@127.0.0.1:1"           | cannot speak TLS to a proxy
            proxy-url: "me:s3cr3t@127.0.0.1"                     | proxy-url of cluster "test" must begin with http://
            certificate-authority: absent                        | certificate-authority of cluster "test" names a file that
            certificate-authority-data: czNjcjN0                 | holds no PEM certificate
            certificate-authority-data: czNjcjN0, insecure-skip-tls-verify: true | cannot be used with insecure-skip
            """)
    void cluster(String fields, String message) {
        assertRefused(() -> connect(kubeconfig(server() + ", " + fields, "")), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            users: [{user: {token: "s3cr3t}]                      | is not valid: see line 1
            users: s3cr3t                                         | is not valid: users has the wrong type
            s3cr3t                                                | is not valid: it is not a mapping
            users: [{user: {tokenFile: "s3cr3t\\0"}}]              | is not valid: it has a path that no file can have
            clusters: [{cluster: {insecure-skip-tls-verify: s3cr3t}}] | clusters[0].cluster.insecure-skip-tls-verify has the wrong
            current-context: gone                                 | current-context is "gone", but there is no such context
            contexts: [{name: test, context: {cluster: gone}}]    | names no server for cluster "gone"
            contexts: [{name: test, context: {cluster: test, user: gone}}] | user "gone", but there is no such user
            contexts: [{name: test}, {name: test}]                | has more than one context "test"
            clusters: [{name: test, cluster: {server: "ftp://127.0.0.1"}}] | the server of cluster "test" is not an address
            """)
    void theFirstOfTwoFilesWinsEvenIfItIsWrong(String first, String message) throws IOException {
        List<Path> files = List.of(write("first", first), kubeconfig(server(), "token: s3cr3t"));
        assertRefused(() -> Kubeconfig.load(files, null, null), message);
    }

    @Test
    void emptyFilesAndSectionsAndWindowsLineEndsAreFine() throws IOException {
        List<Path> files = List.of(
                write("empty", ""),
                write("blank", "# nothing yet\n"),
                write(
                        "cleared",
                        "apiVersion: v1\nclusters: null\ncontexts: null\ncurrent-context: \"\"\nusers: null\n"),
                write(
                        "windows",
                        "\ufeff" + Files.readString(kubeconfig(server(), "")).replace("\n", "\r\n")));
        assertThat(Kubeconfig.load(files, null, null).server())
                .contains(kubernetes.url().getAuthority());
    }

    @Test
    void yamlMeansWhatItMeansToKubectl() throws IOException {
        Path file = write("spelled", """
                current-context: test
                contexts: [{name: test, context: {cluster: test}}]
                clusters:
                - name: first
                  cluster: &shared {server: "https://127.0.0.1:1", disable-compression: yes}
                - name: test
                  cluster:
                    <<: *shared
                    extensions: [{name: tool, extension: {provider: test, version: v1}}]
                """);
        assertThat(Kubeconfig.load(List.of(file), null, null).server()).isEqualTo("https://127.0.0.1:1/");
    }

    @Test
    void whatKubectlPassesOverIsLogged() throws Exception {
        TestLog log = new TestLog();
        connect(kubeconfig(server(), "token-file: a, password:s3cr3t, token: b, exec: {command: ./login}"));
        assertThat(log.linesWith("password:... of user")).hasSize(1);
        assertThat(log.linesWith("s3cr3t")).isEmpty();
        assertThat(log.linesWith("token-file of user \"test\" is no known field"))
                .hasSize(1);
        assertThat(log.linesWith("is not run, because the user has other credentials"))
                .hasSize(1);
    }
}
