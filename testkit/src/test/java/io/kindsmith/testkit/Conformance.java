package io.kindsmith.testkit;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Timeout;

/** The behaviours that both servers must show. Nothing in them asks which server it is talking to. */
@Timeout(300)
abstract class Conformance {
    static KubernetesExtension setUp(KubernetesExtension extension) {
        return extension.crdsFromResource("crds/widgets.yaml").controllerManager("garbagecollector", "namespace");
    }

    abstract KubernetesExtension kubernetes();

    @Nested
    class Writing extends WriteBehaviours {
        Writing() {
            super(kubernetes());
        }
    }

    @Nested
    class Schemas extends SchemaBehaviours {
        Schemas() {
            super(kubernetes());
        }
    }

    @Nested
    class Applying extends ApplyBehaviours {
        Applying() {
            super(kubernetes());
        }
    }

    @Nested
    class Listing extends ListBehaviours {
        Listing() {
            super(kubernetes());
        }
    }

    @Nested
    class Watching extends WatchBehaviours {
        Watching() {
            super(kubernetes());
        }
    }

    @Nested
    class MetadataOnly extends MetadataOnlyBehaviours {
        MetadataOnly() {
            super(kubernetes());
        }
    }

    @Nested
    class Admitting extends AdmissionBehaviours {
        Admitting() {
            super(kubernetes());
        }
    }

    @Nested
    class Converting extends ConversionBehaviours {
        Converting() {
            super(kubernetes());
        }
    }

    @Nested
    class Deleting extends DeleteBehaviours {
        Deleting() {
            super(kubernetes());
        }
    }
}
