package org.apache.commons.lang3;

/** Stands in for the one comparison that selection takes from Commons Lang. */
public class StringUtils {
    public static boolean equals(CharSequence a, CharSequence b) { return java.util.Objects.equals(a, b); }
}
