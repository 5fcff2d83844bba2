package io.kindsmith.codegen.internal.shape.naming;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.names.Words;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemberNamesTest {
    @ParameterizedTest
    @CsvSource({
        "secretName, SecretName, secretName",
        "HTTPProxy, HTTPProxy, httpProxy",
        "--dry-run, DryRun, dryRun",
        "LOG_LEVEL, LogLevel, logLevel",
        "default, Default, default_",
        "class, Class_, class_",
        "3up, 3up, _3up",
        "*, Star, star",
        "größe, Größe, größe",
        "java, Java, java_"
    })
    void aFieldIsSpelledAsJavaWould(String json, String stem, String variable) {
        MemberNames.FieldName name = MemberNames.fields(
                        List.of(json), false, "com.acme", List.of(), null, Outline.Version.empty("v1"))
                .get(json);

        assertThat(name.stem()).isEqualTo(stem);
        assertThat(name.variable()).isEqualTo(variable);
    }

    @Test
    void ofClashingFieldsTheOneThatJavaCanSpellKeepsItsName() {
        Map<String, MemberNames.FieldName> names = MemberNames.fields(
                List.of("soak-time", "soakTime2", "soakTime"),
                false,
                "com.acme",
                List.of(),
                null,
                Outline.Version.empty("v1"));

        assertThat(names.get("soakTime").stem()).isEqualTo("SoakTime");
        assertThat(names.get("soakTime2").stem()).isEqualTo("SoakTime2");
        assertThat(names.get("soak-time").stem()).isEqualTo("SoakTime3");
    }

    @ParameterizedTest
    @CsvSource({
        "IfNotPresent, IF_NOT_PRESENT",
        "ClusterIP, CLUSTER_IP",
        "IPv4, IPV4",
        "SHA256WithRSA, SHA256_WITH_RSA",
        "1.5, _1_5",
        "!=, NOT_EQUAL",
        "'', EMPTY",
        "Unrecognized, UNRECOGNIZED_"
    })
    void aValueBecomesAConstant(String value, String constant) {
        assertThat(MemberNames.constants(List.of(value), null)).containsEntry(value, constant);
    }

    @Test
    void clashingValuesAreToldApartByTheirSpelling() {
        assertThat(MemberNames.constants(List.of("drop", "Drop", "A+", "A", "A-"), null)
                        .values())
                .containsExactly("DROP_LOWERCASE", "DROP", "A_PLUS", "A", "A_MINUS");
    }

    @ParameterizedTest
    @CsvSource({
        "Rules, Rule",
        "Policies, Policy",
        "Addresses, Address",
        "Matches, Match",
        "Caches, Cache",
        "HostAliases, HostAlias",
        "ShardStatuses, ShardStatus",
        "Status, Status",
        "CIDRs, CIDR",
        "Ingress, Ingress",
        "Tls, Tls"
    })
    void aPluralBecomesSingular(String plural, String singular) {
        assertThat(Words.singular(plural)).isEqualTo(singular);
    }
}
