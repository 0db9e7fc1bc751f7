package example;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.awaitility.core.ConditionFactory;

/** A real Kafka broker in this JVM. Kafka's own test cluster would listen on every interface. */
record Broker(String address, KafkaRaftServer server, Admin admin) implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  static Broker start(Path logs) throws Exception {
    format(logs);
    String address;
    String controller;
    try (ServerSocket first = freePort();
        ServerSocket second = freePort()) {
      address = HOST + ":" + first.getLocalPort();
      controller = HOST + ":" + second.getLocalPort();
    }
    KafkaRaftServer server = new KafkaRaftServer(config(logs, address, controller), Time.SYSTEM);
    server.startup();
    Map<String, Object> client =
        Map.of("bootstrap.servers", address, "retry.backoff.ms", 5, "retry.backoff.max.ms", 50);
    return new Broker(address, server, Admin.create(client));
  }

  /** The controller acknowledges a new partition before the broker serves it. */
  void awaitPartitions(String topic, int count) {
    soon().until(() -> describe(topic).partitions().size() == count);
  }

  void createTopic(String topic, int partitions, Map<String, String> settings) throws Exception {
    admin
        .createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(settings)))
        .all()
        .get();
    awaitPartitions(topic, partitions);
  }

  /** Withdraws everyone's right to the topic, or gives it back. */
  void deny(String topic, boolean denied) throws Exception {
    AclBinding denial =
        new AclBinding(
            new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
            new AccessControlEntry("User:*", "*", AclOperation.ALL, AclPermissionType.DENY));
    if (denied) {
      admin.createAcls(List.of(denial)).all().get();
    } else {
      admin.deleteAcls(List.of(denial.toFilter())).all().get();
    }
    soon().until(() -> admin.listTopics().names().get().contains(topic) != denied);
  }

  /** Returns false if the topic is gone already. */
  boolean deleteTopic(String topic) throws Exception {
    boolean exists = admin.listTopics().names().get().contains(topic);
    if (exists) {
      admin.deleteTopics(List.of(topic)).all().get();
      soon().until(() -> !admin.listTopics().names().get().contains(topic));
    }
    return exists;
  }

  /** The options under which Spark reads this broker without long waits. */
  Map<String, String> readOptions() {
    return Map.of(
        "kafka.bootstrap.servers",
        address,
        "kafka.fetch.max.wait.ms",
        "10",
        "kafka.isolation.level",
        "read_committed",
        "fetchOffset.retryIntervalMs",
        "1",
        "startingOffsets",
        "earliest");
  }

  private static ConditionFactory soon() {
    return await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(5)).ignoreExceptions();
  }

  private TopicDescription describe(String topic) throws Exception {
    return admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic);
  }

  private static void format(Path logs) throws Exception {
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
        .setNodeId(1)
        .setClusterId(Uuid.randomUuid().toString())
        .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
        .setControllerListenerName("CONTROLLER")
        .addDirectory(logs.toString())
        .setMetadataLogDirectory(logs.toString())
        .run();
  }

  private static KafkaConfig config(Path logs, String address, String controller) {
    Properties config = new Properties();
    config.put("node.id", "1");
    config.put("process.roles", "broker,controller");
    config.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
    config.put("controller.listener.names", "CONTROLLER");
    config.put("controller.quorum.voters", "1@" + controller);
    config.put("log.dirs", logs.toString());
    config.put("auto.create.topics.enable", "false");
    config.put("offsets.topic.replication.factor", "1");
    config.put("transaction.state.log.replication.factor", "1");
    config.put("transaction.state.log.min.isr", "1");
    config.put("transaction.state.log.num.partitions", "1");
    config.put("log.cleaner.dedupe.buffer.size", "2097152");
    config.put("log.cleaner.backoff.ms", "20");
    config.put("log.cleaner.min.cleanable.ratio", "0");
    config.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    config.put("allow.everyone.if.no.acl.found", "true");
    return KafkaConfig.fromProps(config);
  }

  private static ServerSocket freePort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getByName(HOST));
  }

  @Override
  public void close() {
    admin.close();
    server.shutdown();
    server.awaitShutdown();
  }
}
