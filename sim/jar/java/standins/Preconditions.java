package com.google.common.base;

/** Stands in for the one check that selection takes from Guava. */
public class Preconditions {
    public static <T> T checkNotNull(T value) { return java.util.Objects.requireNonNull(value); }
}
