package io.sourcetck.internal.execute.node;

import static java.util.Objects.requireNonNull;

import io.sourcetck.internal.reach.Attachment;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.time.Clock;
import java.time.Instant;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.jspecify.annotations.Nullable;

/**
 * Lets the wall clock of the second JVM be set back. Each class gets the shift added to its reads
 * of the clock as it is loaded. The shift lies in a system property, which the JDK's own classes
 * can see too.
 */
public final class ShiftedClock implements ClassFileTransformer {
  private static final String MILLIS = "sourcetck.internal.clockShift";
  private static final String READ = "currentTimeMillis";

  /** The JDK's other readers only measure how long something takes. */
  private static final List<Class<?>> OF_THE_JDK =
      List.of(Clock.class, Clock.systemUTC().getClass(), Date.class, GregorianCalendar.class);

  private static final List<String> NAMES_OF_THE_JDKS =
      OF_THE_JDK.stream().map(Type::getInternalName).toList();

  private ShiftedClock() {}

  /** Does nothing in a JVM that takes no agent, which {@link #setBehind} then tells. */
  static void install() {
    try {
      ShiftedClock shifting = new ShiftedClock();
      // The transformer cannot load its own classes while it is being asked about one.
      shifting.transform(ClassLoader.getSystemClassLoader(), "", null, null, ownCode());
      Attachment.handle().addTransformer(shifting, true);
      Attachment.handle().retransformClasses(OF_THE_JDK.toArray(Class<?>[]::new));
    } catch (CompletionException | UnmodifiableClassException | IOException noAgent) {
      // The clock stays as it is.
    }
  }

  private static byte[] ownCode() throws IOException {
    try (InputStream code =
        requireNonNull(ShiftedClock.class.getResourceAsStream("ShiftedClock.class"))) {
      return code.readAllBytes();
    }
  }

  /** Says whether the clock has followed. */
  public static boolean setBehind(long seconds) {
    long step = seconds - secondsBehind();
    Instant before = Instant.now();
    System.setProperty(MILLIS, Long.toString(-1000 * seconds));
    return step <= 0 || Instant.now().isBefore(before);
  }

  static long secondsBehind() {
    return -Long.getLong(MILLIS, 0) / 1000;
  }

  /** Takes the place of {@code System::currentTimeMillis}. This class itself is not shifted. */
  public static long currentTimeMillis() {
    return System.currentTimeMillis() + Long.getLong(MILLIS, 0);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] code) {
    if ((loader == null && (name == null || !NAMES_OF_THE_JDKS.contains(name)))
        || !new String(code, StandardCharsets.ISO_8859_1).contains(READ)) {
      return null;
    }
    ClassReader reader = new ClassReader(code);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String type, String signature, String[] thrown) {
            return new Shifting(
                super.visitMethod(access, method, type, signature, thrown),
                loader == null && method.equals("currentInstant"),
                loader == ClassLoader.getSystemClassLoader());
          }
        },
        0);
    return writer.toByteArray();
  }

  private static final class Shifting extends MethodVisitor {
    private final boolean returnsTheInstant;
    private final boolean seesTheKit;

    Shifting(MethodVisitor next, boolean returnsTheInstant, boolean seesTheKit) {
      super(Opcodes.ASM9, next);
      this.returnsTheInstant = returnsTheInstant;
      this.seesTheKit = seesTheKit;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean ofAnInterface) {
      super.visitMethodInsn(opcode, owner, name, type, ofAnInterface);
      if (readsTheClock(owner, name)) {
        pushTheShift();
        super.visitInsn(Opcodes.LADD);
      }
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String type, Handle bootstrap, Object... arguments) {
      Object[] changed = arguments.clone();
      for (int i = 0; i < changed.length; i++) {
        if (seesTheKit
            && changed[i] instanceof Handle method
            && readsTheClock(method.getOwner(), method.getName())) {
          changed[i] =
              new Handle(
                  Opcodes.H_INVOKESTATIC,
                  Type.getInternalName(ShiftedClock.class),
                  READ,
                  "()J",
                  false);
        }
      }
      super.visitInvokeDynamicInsn(name, type, bootstrap, changed);
    }

    @Override
    public void visitInsn(int opcode) {
      if (returnsTheInstant && opcode == Opcodes.ARETURN) {
        pushTheShift();
        super.visitMethodInsn(
            Opcodes.INVOKEVIRTUAL,
            "java/time/Instant",
            "plusMillis",
            "(J)Ljava/time/Instant;",
            false);
      }
      super.visitInsn(opcode);
    }

    private static boolean readsTheClock(String owner, String name) {
      return owner.equals("java/lang/System") && name.equals(READ);
    }

    private void pushTheShift() {
      super.visitLdcInsn(MILLIS);
      super.visitInsn(Opcodes.LCONST_0);
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          "java/lang/Long",
          "getLong",
          "(Ljava/lang/String;J)Ljava/lang/Long;",
          false);
      super.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
    }
  }
}
