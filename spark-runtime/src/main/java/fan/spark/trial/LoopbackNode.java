package fan.spark.trial;

import java.io.File;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.master.ui.MasterWebUI;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.deploy.worker.ui.WorkerWebUI;
import org.apache.spark.internal.config.package$;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import scala.Option;

/**
 * Spark's own master, or with a master's URL and a folder its own worker, on a free port of
 * 127.0.0.1. Their usual main classes always serve web pages; here those are never bound.
 */
public final class LoopbackNode {
  private static final int WORKER_MEGABYTES = 2048;

  private final SparkConf settings = new SparkConf().set("spark.master.rest.enabled", "false");
  private final SecurityManager security =
      new SecurityManager(settings, Option.empty(), package$.MODULE$.AUTH_SECRET_FILE());

  private LoopbackNode() {}

  /** Prints its URL once it is up. */
  public static void main(String[] arguments) {
    LoopbackNode node = new LoopbackNode();
    RpcEnv rpc = arguments.length == 0 ? node.master() : node.worker(arguments[0], arguments[1]);
    System.out.println(rpc.address().toSparkURL());
    rpc.awaitTermination();
  }

  private RpcEnv listen(String system) {
    return RpcEnv.create(system, "127.0.0.1", 0, settings, security, false);
  }

  private RpcEnv master() {
    RpcEnv rpc = listen(Master.SYSTEM_NAME());
    rpc.setupEndpoint(
        Master.ENDPOINT_NAME(),
        new Master(rpc, rpc.address(), 0, security, settings) {
          private final MasterWebUI unbound =
              new MasterWebUI(this, 0) {
                @Override
                public void bind() {}
              };

          @Override
          public MasterWebUI org$apache$spark$deploy$master$Master$$webUi() {
            return unbound;
          }
        });
    return rpc;
  }

  private RpcEnv worker(String master, String folder) {
    RpcEnv rpc = listen(Worker.SYSTEM_NAME());
    RpcAddress[] masters = {RpcAddress.fromSparkURL(master)};
    String name = Worker.ENDPOINT_NAME();
    rpc.setupEndpoint(
        name,
        new Worker(
            rpc,
            0,
            1,
            WORKER_MEGABYTES,
            masters,
            name,
            folder,
            settings,
            security,
            Option.empty(),
            Worker.$lessinit$greater$default$11()) {
          private final WorkerWebUI unbound =
              new WorkerWebUI(this, new File(folder), 0) {
                @Override
                public void bind() {}
              };

          @Override
          public WorkerWebUI org$apache$spark$deploy$worker$Worker$$webUi() {
            return unbound;
          }
        });
    return rpc;
  }
}
