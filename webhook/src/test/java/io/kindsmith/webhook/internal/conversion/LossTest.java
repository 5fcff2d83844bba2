package io.kindsmith.webhook.internal.conversion;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.webhook.internal.tree.RandomTrees;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LossTest {
    private static final Schema ANY = Schema.root(Map.of());

    @Test
    void whateverAMappingMakesOfATreeItsRecordRestoresIt() {
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            Object original = Trees.of(Map.of("spec", RandomTrees.list(random, 3)));
            Object returned = Trees.of(Map.of("spec", RandomTrees.list(random, 3)));

            Object loss = Trees.parse(Trees.write(Trees.of(Loss.between(original, returned, ANY))));

            assertThat(new Restoration(ANY, ANY, repair -> true).apply(returned, loss))
                    .as("seed %d", seed)
                    .isEqualTo(original);
            assertThat(new Restoration(ANY, ANY, repair -> false).apply(returned, loss))
                    .as("seed %d, with no repair", seed)
                    .isEqualTo(returned);
        }
    }
}
