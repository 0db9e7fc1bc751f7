package io.sourcetck.internal.code;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.SourceCodeLocation;
import java.util.Comparator;

/** A place in the connector's code, and what is suspect there. */
record Hint(SourceCodeLocation where, String text) {
  static final Comparator<Hint> ORDER =
      Comparator.comparing((Hint hint) -> hint.where.getSourceFileName())
          .thenComparingInt(hint -> hint.where.getLineNumber())
          .thenComparing(Hint::text);

  String line() {
    return where.getSourceFileName() + ":" + where.getLineNumber() + ": " + text;
  }

  /** A member as its author knows it, without the marks of Scala's objects and lambdas. */
  static String name(JavaMember member) {
    String plain = member.getName().replaceAll("^\\$anonfun\\$|(\\$\\d+)+(\\$adapted)?$|\\$$", "");
    return name(member.getOwner()) + "." + plain;
  }

  static String name(JavaClass type) {
    String name = type.getName();
    return name.substring(name.lastIndexOf('.') + 1).replaceAll("\\$$", "");
  }
}
