package io.sourcetck.internal.code;

import com.tngtech.archunit.core.domain.JavaCodeUnit;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AbstractInsnNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.LineNumberNode;
import org.apache.xbean.asm9.tree.MethodInsnNode;
import org.apache.xbean.asm9.tree.MethodNode;
import org.apache.xbean.asm9.tree.TypeInsnNode;
import org.apache.xbean.asm9.tree.VarInsnNode;
import org.jspecify.annotations.Nullable;

/**
 * Finds the casts of a method's parameters. ArchUnit does not import casts, so this reads the
 * instructions with the ASM that Spark ships. Following the value matters, because Scala casts
 * after nearly every generic call.
 */
final class ParameterCasts {
  private static final Set<String> UNWRAPPING = Set.of("get", "value");

  private final Set<String> types;
  private final Set<Integer> tracked = new HashSet<>();
  private final List<Cast> casts = new ArrayList<>();
  private boolean onTop;
  private int line;

  record Cast(String simpleName, int line) {}

  private ParameterCasts(Set<String> types) {
    this.types = types;
  }

  /** Casts that narrow a parameter of these types, or the content of an {@code Option} one. */
  static List<Cast> in(JavaCodeUnit unit, Set<String> types) {
    return read(unit).methods.stream()
        .filter(method -> isBodyOf(unit, method))
        .flatMap(method -> new ParameterCasts(types).scan(method).stream())
        .toList();
  }

  /** ArchUnit counts a Java lambda as part of the method that declares it. */
  private static boolean isBodyOf(JavaCodeUnit unit, MethodNode method) {
    return method.name.startsWith("lambda$" + unit.getName() + "$")
        || (method.name.equals(unit.getName()) && method.desc.equals(unit.getDescriptor()));
  }

  private static ClassNode read(JavaCodeUnit unit) {
    URI file = unit.getOwner().getSource().orElseThrow().getUri();
    try (InputStream bytes = file.toURL().openStream()) {
      ClassNode node = new ClassNode();
      new ClassReader(bytes).accept(node, ClassReader.SKIP_FRAMES);
      return node;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the class " + unit.getOwner().getName(), e);
    }
  }

  private List<Cast> scan(MethodNode method) {
    int slot = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
    boolean optionsHoldThem = namesTypes(method.signature);
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      String name = parameter.getClassName();
      if (types.contains(name) || (optionsHoldThem && name.equals("scala.Option"))) {
        tracked.add(slot);
      }
      slot += parameter.getSize();
    }
    method.instructions.forEach(this::step);
    return casts;
  }

  private boolean namesTypes(@Nullable String signature) {
    return signature != null
        && types.stream().anyMatch(t -> signature.contains("<L" + t.replace('.', '/') + ";>"));
  }

  private void step(AbstractInsnNode next) {
    if (next instanceof LineNumberNode number) {
      line = number.line;
    } else if (next instanceof VarInsnNode variable) {
      move(variable);
    } else if (next instanceof TypeInsnNode cast && next.getOpcode() == Opcodes.CHECKCAST) {
      cast(Type.getObjectType(cast.desc).getClassName());
    } else if (next instanceof MethodInsnNode call) {
      onTop &= call.owner.startsWith("scala/") && UNWRAPPING.contains(call.name);
    } else if (next.getType() != AbstractInsnNode.LABEL) {
      onTop = false;
    }
  }

  private void move(VarInsnNode variable) {
    if (variable.getOpcode() == Opcodes.ASTORE && onTop) {
      tracked.add(variable.var);
    } else if (variable.getOpcode() == Opcodes.ASTORE) {
      tracked.remove(variable.var);
    }
    onTop = variable.getOpcode() == Opcodes.ALOAD && tracked.contains(variable.var);
  }

  private void cast(String target) {
    if (onTop && !types.contains(target) && !target.equals("scala.Some")) {
      casts.add(new Cast(target.replaceAll(".*[.$]", ""), line));
      onTop = false;
    }
  }
}
