package io.kindsmith.example;

import io.kindsmith.runtime.controller.Children;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.manager.Launcher;
import io.kindsmith.runtime.manager.Manager;

/** Runs the AppService controller. {@code --help} lists the flags. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Launcher.of("appservice-controller", Main::setUp).launch(args);
    }

    /** Tests and the demo call this with a manager of their own. */
    static void setUp(Manager manager) {
        Informers informers = Informers.create(manager.informerFactory());
        var apps = informers.appcontroller().v1alpha1().appServices();
        var deployments = informers.apps().v1().deployments();
        var children = Children.of(deployments, manager.name()).withEvents(manager.events());
        var reconciler = new AppServiceReconciler(apps, children);
        manager.add(Controller.of(apps).owns(deployments).reconciler(reconciler).build());
    }
}
