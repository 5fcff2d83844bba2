package io.kindsmith.runtime.manager;

/** When a {@link Component} runs. The stages start in this order, and stop in the reverse. */
public enum Stage {
    /**
     * On every replica, from before the informers start until after they have stopped. It is for a server that their
     * lists depend on, such as a conversion webhook. A Service sends nothing to a Pod that is not ready, so a manager
     * with such a component is ready once it has started, whatever state the informers are in.
     */
    BEFORE_INFORMERS,

    /** On every replica, leader or not, once the informers have synced. */
    EVERY_REPLICA,

    /**
     * Only while this replica leads, or always if there is no leader election. It starts before the controllers, and
     * stops after them and before the Lease is released. If the Lease is lost it is interrupted at once, and the writes
     * that its threads make through Kindsmith's clients are refused.
     */
    LEADER
}
