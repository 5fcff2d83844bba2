package io.kindsmith.runtime.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.kindsmith.runtime.client.ApiException;
import io.kindsmith.runtime.client.ConflictException;
import io.kindsmith.runtime.time.FakeClock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HelpersTest {
    private final FakeClock clock = new FakeClock();
    private final Widget owner = widget("shop", "owner");

    private static Widget widget(String namespace, String name) {
        Widget widget = Widget.named(name);
        widget.getMetadata().setNamespace(namespace);
        widget.getMetadata().setUid("uid-" + name);
        return widget;
    }

    private static ApiException refusal(String reason) {
        return ApiException.of(
                new StatusBuilder().withCode(409).withReason(reason).build());
    }

    @Test
    void controllerReferenceBlocksDeletionAndIsSetOnce() {
        Widget child = OwnerReferences.addOwner(widget("shop", "child"), owner);
        OwnerReferences.setController(child, owner);
        OwnerReferences.setController(child, owner);
        OwnerReferences.addOwner(child, owner);
        assertThat(child.getMetadata().getOwnerReferences())
                .containsExactly(
                        new OwnerReference("controller.example.com/v1", true, true, "Widget", "owner", "uid-owner"));
        assertThat(OwnerReferences.isControlledBy(child, owner)).isTrue();

        owner.getMetadata().setUid("recreated");
        assertThat(OwnerReferences.isControlledBy(child, owner)).isFalse();
    }

    @Test
    void referencesThatTheGarbageCollectorWouldMisreadAreRefused() {
        Widget taken = OwnerReferences.setController(widget("shop", "child"), widget("shop", "first"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> OwnerReferences.setController(taken, owner))
                .withMessage("Widget shop/child is already controlled by Widget first");
        for (Widget child : List.of(widget("elsewhere", "child"), widget(null, "cluster-scoped"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> OwnerReferences.setController(child, owner))
                    .withMessageContaining("namespace must be shop");
            assertThat(child.getMetadata().getOwnerReferences()).isEmpty();
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> OwnerReferences.addOwner(taken, Widget.named("unsaved")))
                .withMessageContaining("no UID");
    }

    @Test
    void transitionTimeMovesOnlyWithTheStatus() {
        owner.getMetadata().setGeneration(1L);
        List<Condition> first = Conditions.set(null, Conditions.of(owner, "Ready", false, "Waiting", ""), clock);
        clock.advance(Duration.ofMillis(60_500));
        assertThat(Conditions.set(first, Conditions.of(owner, "Ready", false, "Waiting", ""), clock))
                .isEqualTo(first);

        owner.getMetadata().setGeneration(2L);
        assertThat(Conditions.set(first, Conditions.of(owner, "Ready", false, "Failed", "why"), clock))
                .containsExactly(new Condition("2030-01-01T00:00:00Z", "why", 2L, "Failed", "False", "Ready"));
        assertThat(Conditions.set(first, Conditions.of(owner, "Ready", true, "Synced", ""), clock))
                .containsExactly(new Condition("2030-01-01T00:01:00Z", "", 2L, "Synced", "True", "Ready"));
        assertThat(first.get(0).getReason()).isEqualTo("Waiting");
    }

    @Test
    void conditionsKeepTheirPlaceAndCanBeFoundAndRemoved() {
        List<Condition> conditions = Conditions.set(List.of(), Conditions.unknown(owner, "Ready", "New", ""));
        conditions = Conditions.set(conditions, Conditions.of(owner, "Degraded", false, "Fine", ""));
        assertThat(Conditions.isTrue(conditions, "Ready")).isFalse();
        conditions = Conditions.set(conditions, Conditions.of(owner, "Ready", true, "Synced", ""));
        assertThat(conditions).extracting(Condition::getType).containsExactly("Ready", "Degraded");
        assertThat(Conditions.isTrue(conditions, "Ready")).isTrue();
        assertThat(Conditions.find(Conditions.remove(conditions, "Ready"), "Ready"))
                .isEmpty();
    }

    @Test
    void conditionsFitTheServersRules() {
        assertThat(Conditions.of(owner, "Ready", false, "Failed", "x".repeat(40_000))
                        .getMessage())
                .hasSize(32_768);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Conditions.of(owner, "Ready", true, "all good", ""))
                .withMessageContaining("CamelCase");
    }

    @Test
    void conflictIsTriedFiveTimesAboutTenMillisecondsApart() {
        AtomicInteger tries = new AtomicInteger();
        CompletableFuture<Object> result = Background.call(() -> Retry.onConflict(clock, () -> {
            tries.incrementAndGet();
            throw refusal("Conflict");
        }));
        for (int pause = 1; pause <= 4; pause++) {
            Duration wait = clock.awaitWait(any -> true);
            assertThat(wait).isBetween(Duration.ofMillis(10), Duration.ofMillis(11));
            clock.advance(wait);
        }
        assertThatThrownBy(result::join).hasCauseInstanceOf(ConflictException.class);
        assertThat(tries).hasValue(5);
    }

    @Test
    void retryEndsAtSuccessOrAtAnyOtherFailure() {
        AtomicInteger tries = new AtomicInteger();
        int result = Retry.onConflict(() -> {
            if (tries.incrementAndGet() == 1) {
                throw refusal("Conflict");
            }
            return tries.get();
        });
        assertThat(result).isEqualTo(2);
        assertThatThrownBy(() -> Retry.onConflict(() -> {
                    tries.incrementAndGet();
                    throw refusal("AlreadyExists");
                }))
                .isInstanceOf(ApiException.class);
        assertThat(tries).hasValue(3);
    }

    @Test
    void resourceVersionsAreOrderedOnlyIfTheyAreNumbers() {
        assertThat(ResourceVersions.reached("10", "9")).isTrue();
        assertThat(ResourceVersions.reached("9", "10")).isFalse();
        assertThat(ResourceVersions.reached("b", "a")).isFalse();
        assertThat(ResourceVersions.reached("a", "a")).isTrue();
    }
}
