package com.acme.mistakes;

import io.fabric8.kubernetes.api.model.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import io.kindsmith.runtime.Verb;

public class Kinds {
    static final String G = "example.com";

    public static class Base extends CustomResource<String, String> {}

    @GenClient @Version("v1")
    public static class NoGroup extends Base {} // [MissingGroup] NoGroup has no group: add @Group

    @GenClient @Group(G)
    public static class NoVersion extends Base {} // [MissingVersion] NoVersion has no version

    @GenClient
    @Group("Not A Group") // [InvalidGroup] "Not A Group" cannot be the group of BadNames
    @Version("1.0") // [InvalidVersion] "1.0" cannot be the version
    @Kind("a/b") // [InvalidKind] "a/b" cannot be the kind
    @Plural("bad_names") // [InvalidPlural] "bad_names" cannot be the plural
    public static class BadNames extends Base {}

    @GenClient @Group("") @Version("v1") // [InvalidGroup] "" cannot be the group
    public static class EmptyGroup extends Base {}

    @GenClient @Group(Gone.GROUP) @Version("v1") // [InvalidGroup] the group of Unresolved cannot be resolved
    public static class Unresolved extends Base {}

    @GenClient @Group(G) @Version("v1")
    public static class Under_Score extends Base {} // [InvalidKind] ...add @Kind

    @GenClient @Group(G) @Version("v1")
    public static class Twin extends Base {}

    @GenClient @Group(G) @Version("v1") @Kind("Twin")
    public static class Twin2 extends Base {} // [DuplicateKind] ...Twin2 and ...Twin (...Kinds.java:...) are both example.com/v1/Twin

    @GenClient @Group(G) @Version("v1") @Plural("twins")
    public static class Twin3 extends Base {} // [DuplicatePlural] ..."twins"

    @GenClient @Group(G) @Version("v2") @Kind("Twin")
    public static class Twin4 extends Base implements Namespaced {} // [VersionsDisagree] ...Namespaced

    @GenClient @Group(G) @Version("v1")
    static class Hidden extends Base {} // [InaccessibleClass] ...Hidden is not public

    @GenClient @Group(G) @Version("v1")
    public class Inner extends Base {} // [InaccessibleClass] ...make it static

    @GenClient @Group(G) @Version("v1")
    public static class Pojo {} // [NotAKind] Pojo is not a resource

    @GenClient @Group(G) @Version("v1")
    public abstract static class Partial extends Base {} // [NotAKind] Partial is abstract

    @GenClient @Group(G) @Version("v1")
    public static class Generic<T> extends Base {} // [NotAKind] Generic is generic

    @GenClient @Group(G) @Version("v1")
    public static class Orphan extends Gone {} // [UnresolvedSuperclass] Orphan extends Gone

    @GenClient(onlyVerbs = Verb.GET, skipVerbs = Verb.GET) // [ContradictoryVerbs] Both: GET is in both
    @Group(G) @Version("v1")
    public static class Both extends Base {}

    @GenClient(readOnly = true, onlyVerbs = Verb.CREATE) // [ContradictoryVerbs] ...CREATE, which readOnly leaves out
    @Group(G) @Version("v1")
    public static class Writer extends Base {}

    @GenClient(noStatus = true, onlyVerbs = Verb.UPDATE_STATUS) // [ContradictoryVerbs] ...which noStatus leaves out
    @Group(G) @Version("v1")
    public static class Stateless extends Base {}

    @GenClient(noVerbs = true, readOnly = true) // [ContradictoryVerbs] ...noVerbs leaves out what readOnly keeps
    @Group(G) @Version("v1")
    public static class Mute extends Base {}

    @GenClient(onlyVerbs = {}) // [ContradictoryVerbs] ...onlyVerbs is empty
    @Group(G) @Version("v1")
    public static class Blank extends Base {}

    @GenClient(onlyVerbs = Verb.GET_SCALE) // [ContradictoryVerbs] ...no such subresource
    @Group(G) @Version("v1")
    public static class Unscaled extends Base {}

    @GenClient(skipVerbs = {Verb.GET, Verb.DESTROY}) // [UnknownVerb] Typo: skipVerbs
    @Group(G) @Version("v1")
    public static class Typo extends Base {}
}
