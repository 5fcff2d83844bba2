/**
 * Makes a fabric8 client from a kubeconfig, with kubectl's rules for the settings that fabric8 skips or reads in another
 * way. Not part of the public API.
 */
@NullMarked
package io.kindsmith.runtime.client.internal.kubeconfig;

import org.jspecify.annotations.NullMarked;
