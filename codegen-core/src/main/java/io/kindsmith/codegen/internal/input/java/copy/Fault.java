package io.kindsmith.codegen.internal.input.java.copy;

import javax.lang.model.element.Element;

/**
 * Why a class or a field cannot be copied. It is a problem only if some kind needs that class.
 *
 * @param message the cause and the remedy
 */
record Fault(Element element, String tag, String message) {}
