package io.kindsmith.runtime.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.FieldsV1;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.api.model.Quantity;
import java.lang.invoke.MethodHandles;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CopiesTest {
    @Test
    void whatABuilderWouldShareIsCopied() {
        Container source = new ContainerBuilder()
                .withNewResources()
                .addToLimits("cpu", new Quantity("1"))
                .endResources()
                .build();
        List<String> unknown = new ArrayList<>(List.of("a"));
        source.setAdditionalProperty("later", unknown);

        Container copy = Copies.of(source);
        assertThat(copy).isEqualTo(source);
        source.getResources().getLimits().get("cpu").setAmount("2");
        unknown.add("b");

        assertThat(copy.getResources().getLimits().get("cpu").getAmount()).isEqualTo("1");
        assertThat(copy.getAdditionalProperties()).containsEntry("later", List.of("a"));
    }

    @Test
    void nullIsKeptApartFromEmpty() {
        ObjectMeta source = new ObjectMeta();
        source.setLabels(null);

        ObjectMeta copy = Copies.of(source);

        assertThat(copy.getLabels()).isNull();
        assertThat(copy.getAnnotations()).isEmpty();
        assertThat(copy.getAnnotations()).isNotSameAs(source.getAnnotations());
        assertThat(Copies.of((Pod) null)).isNull();
    }

    @Test
    void aListOfResourcesIsAModelToo() {
        PodList source = new PodList();
        source.getItems().add(new Pod());

        assertThat(Copies.of(source).getItems().get(0))
                .isEqualTo(new Pod())
                .isNotSameAs(source.getItems().get(0));
    }

    @Test
    void listAndMapKeepNullsAndOrderAndDoNotPassNullOn() {
        Map<String, String> map = new TreeMap<>(Comparator.reverseOrder());
        map.put("a", null);
        map.put("b", " b ");

        assertThat(Copies.list(Arrays.asList(" a ", null), String::strip)).containsExactly("a", null);
        assertThat(Copies.map(map, String::strip)).hasToString("{b=b, a=null}");
        assertThat(Copies.<String>list(null, String::strip)).isNull();
        assertThat(Copies.<String>map(null, String::strip)).isNull();
    }

    @Test
    void aMapThatIsMarkedImmutableIsShared() {
        FieldsV1 source = new FieldsV1();
        source.setAdditionalProperties(new Frozen());

        assertThat(Copies.of(source).getAdditionalProperties()).isSameAs(source.getAdditionalProperties());
    }

    @Test
    void whatCannotBeCopiedIsNamed() {
        for (Object value : List.of(new Random(1), new Container() {}, new ContainerBuilder(), new Tagged())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Copies.of(Map.of("key", List.of(value))))
                    .withMessageStartingWith("Cannot copy a " + value.getClass().getName() + ":");
        }
    }

    @Test
    void theNearestSupertypesCopierIsUsed() {
        Copier copier = Copier.builder()
                .immutable(Collection.class)
                .addWithSubtypes(Tagged.class, source -> new Tagged())
                .immutable(Iterable.class)
                .build();
        Tagged tagged = new Tagged();
        Set<String> set = new HashSet<>();

        assertThat(copier.copy(tagged)).isNotSameAs(tagged);
        assertThat(copier.copy(set)).isSameAs(set);
    }

    @Test
    void aHiddenFieldThatIsGoneSaysToGenerateAgain() {
        HiddenFields fields = HiddenFields.of(MethodHandles.lookup());
        Tagged tagged = new Tagged();
        fields.set(Tagged.class, "tag", tagged, "new");

        assertThat(tagged.tag).isEqualTo("new");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> fields.get(Tagged.class, "renamed", tagged))
                .withMessageContaining("Tagged.renamed, which is gone");
    }

    @Test
    void anElementWhoseHashDependsOnItsOwnerIsFoundInTheCopy() {
        Team team = new Team();
        team.name = "blue";
        team.members.add(new Member(team));

        Team copy =
                Copier.builder().addByReflection(Team.class.getName()).build().copy(team);

        assertThat(copy.members.contains(new Member(copy))).isTrue();
        assertThat(copy.members.iterator().next().team()).isSameAs(copy).isNotSameAs(team);
    }

    private static final class Team {
        final Set<Member> members = new HashSet<>();
        String name = "";
    }

    private record Member(Team team) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Member member && team.name.equals(member.team.name);
        }

        @Override
        public int hashCode() {
            return team.name.hashCode();
        }
    }

    @Immutable
    private static final class Frozen extends AbstractMap<String, Object> {
        @Override
        public Set<Entry<String, Object>> entrySet() {
            return Set.of();
        }
    }

    @SuppressWarnings("serial")
    private static final class Tagged extends ArrayList<String> {
        private String tag = "old";
    }
}
