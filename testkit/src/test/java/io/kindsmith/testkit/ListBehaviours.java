package io.kindsmith.testkit;

import static io.kindsmith.testkit.Wire.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

abstract class ListBehaviours extends Behaviours {
    ListBehaviours(KubernetesExtension kubernetes) {
        super(kubernetes);
    }

    private List<String> select(String parameter, String selector) {
        return names(wire.get(widgets + "?" + parameter + "=" + URLEncoder.encode(selector, UTF_8))
                .ok());
    }

    private void createLabelled() {
        createWith("name: 'c'");
        createWith("name: 'a', labels: {tier: 'web', size: '1'}");
        createWith("name: 'b', labels: {tier: 'db', size: '10'}");
    }

    @Test
    void aListIsSortedByNameAndHoldsOneNamespace() {
        createLabelled();
        wire.post("/apis/testkit.example.com/v1/namespaces/default/widgets", widget("elsewhere", ""))
                .ok();
        assertThat(names(wire.get(widgets).ok())).containsExactly("a", "b", "c");
        assertThat(names(wire.get("/apis/testkit.example.com/v1/widgets").ok()))
                .containsExactly("elsewhere", "a", "b", "c");
    }

    @Test
    void anEmptyListHasAKindAndAResourceVersion() {
        ObjectNode list = wire.get(widgets).ok();
        assertAt(list, "/kind", "'WidgetList'");
        assertAt(list, "/items", "[]");
        assertThat(version(list)).containsOnlyDigits();
    }

    @Test
    void theItemsOfABuiltInListHaveNoKind() {
        wire.post(configMaps, "{metadata: {name: 'a'}}").ok();
        assertThat(wire.get(configMaps).ok().at("/items/0").propertyNames()).containsExactly("metadata");
    }

    @Test
    void labelSelectorsCompareValues() {
        createLabelled();
        assertThat(select("labelSelector", "tier=web")).containsExactly("a");
        assertThat(select("labelSelector", "tier in (web, db), size > 2")).containsExactly("b");
        assertThat(select("labelSelector", "tier,size<2")).containsExactly("a");
    }

    @Test
    void negativeLabelSelectorsMatchObjectsWithoutTheLabel() {
        createLabelled();
        assertThat(select("labelSelector", "tier!=web")).containsExactly("b", "c");
        assertThat(select("labelSelector", "tier notin (web,db)")).containsExactly("c");
        assertThat(select("labelSelector", "!tier")).containsExactly("c");
    }

    @Test
    void aMalformedLabelSelectorIsABadRequest() {
        for (String selector : List.of("a in b", "a=b,", "a=b c", "a>b", "-a")) {
            wire.get(widgets + "?labelSelector=" + URLEncoder.encode(selector, UTF_8))
                    .failure(400, "BadRequest");
        }
    }

    @Test
    void fieldSelectorsWorkOnNamesAndSelectableFields() {
        create("a", "color: 'red'");
        create("b", "");
        assertThat(select("fieldSelector", "metadata.name!=a")).containsExactly("b");
        assertThat(select("fieldSelector", "spec.color=red,metadata.namespace==" + namespace))
                .containsExactly("a");
        assertThat(select("fieldSelector", "spec.color=")).containsExactly("b");
    }

    @Test
    void otherFieldsCannotBeSelected() {
        assertThat(wire.get(widgets + "?fieldSelector=spec.note%3Dx").failure(400, "BadRequest"))
                .isEqualTo("field label not supported: spec.note");
    }

    @Test
    void pagesShowTheMomentOfTheFirstPage() {
        createLabelled();
        ObjectNode first = wire.get(widgets + "?limit=2").ok();
        wire.delete(widgets + "/c").ok();
        create("d", "");
        ObjectNode second = wire.get(widgets + "?limit=2&continue=" + text(first, "/metadata/continue"))
                .ok();

        assertThat(names(first)).containsExactly("a", "b");
        assertAt(first, "/metadata/remainingItemCount", "1");
        assertThat(names(second)).containsExactly("c");
        assertThat(version(second)).isEqualTo(version(first));
        assertThat(text(second, "/metadata/continue")).isEmpty();
    }

    @Test
    void aMadeUpContinueTokenIsABadRequest() {
        wire.get(widgets + "?limit=1&continue=nonsense").failure(400, "BadRequest");
    }

    @Test
    void resourceVersionZeroIgnoresTheLimit() {
        createLabelled();
        eventually(() -> assertThat(
                        names(wire.get(widgets + "?resourceVersion=0&limit=1").ok()))
                .hasSize(3));
    }

    @Test
    void anExactResourceVersionShowsThePast() {
        String then = version(create("a", ""));
        create("b", "");
        assertThat(names(wire.get(widgets + "?resourceVersionMatch=Exact&resourceVersion=" + then)
                        .ok()))
                .containsExactly("a");
    }

    @Test
    void aResourceVersionFromTheFutureIsATimeout() {
        Wire.Answer answer = wire.get(configMaps + "?resourceVersion=999999999");
        assertThat(answer.failure(504, "Timeout")).contains("Too large resource version: 999999999");
        assertAt(answer.body(), "/details/causes/0/reason", "'ResourceVersionTooLarge'");
        assertThat(answer.header("Retry-After")).containsExactly("1");
    }
}
