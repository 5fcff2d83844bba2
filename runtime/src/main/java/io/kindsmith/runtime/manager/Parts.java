package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.EventRecorder;
import java.util.List;

/** What a manager starts and stops. Nothing is added once it has started. */
record Parts(List<Controller> controllers, Components components, InformerFactories informers, EventRecorder events) {}
