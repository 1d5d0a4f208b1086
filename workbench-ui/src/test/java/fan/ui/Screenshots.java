package fan.ui;

import static fan.ui.Rig.doOnFx;
import static fan.ui.Rig.onFx;

import fan.studies.LongProgram;
import fan.ui.model.Session;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javafx.application.Platform;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuBar;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TabPane;
import javafx.scene.image.Image;
import javax.imageio.ImageIO;

/** Takes the manual's pictures. The arguments are a folder for them and a scratch folder. */
final class Screenshots {
  private final Path folder;
  private final Rig rig;
  private final Session session;

  private Screenshots(Path folder, Path scratch) {
    this.folder = folder;
    this.rig = new Rig(scratch);
    this.session = rig.session();
  }

  public static void main(String[] arguments) throws IOException {
    Platform.startup(() -> Platform.setImplicitExit(false));
    try {
      new Screenshots(Path.of(arguments[0]), Path.of(arguments[1])).takeAll();
    } finally {
      Platform.exit();
    }
  }

  private void takeAll() throws IOException {
    useDarkTheme(false);
    take("gallery");

    rig.openStudy("mss-alg2");
    rig.choose("SAR-ARA");
    take("window-light");

    useDarkTheme(true);
    rig.openStudy("pol-eval1");
    doOnFx(() ->
        session
            .document()
            .changeSetup(setup -> setup.withMachine("paper", null).withParameter("p", 256)));
    rig.settle();
    rig.apply("CS-CM");
    rig.apply("M#AM-M#");
    doOnFx(() -> session.document().goTo(0));
    rig.settle();
    rig.choose("CS-CM");
    show(Tool.CHART);
    take("window-dark");

    rig.open("pipeline.fan", LongProgram.of(200).text());
    show(Tool.TREE);
    take("long-program");

    useDarkTheme(false);
    rig.openStudy("mandelbrot");
    show(Tool.RUN);
    for (int run = 0; run < 3; run++) {
      doOnFx(session.running()::run);
      rig.settle();
    }
    take("run");

    rig.openStudy("mss-alg2");
    doOnFx(() ->
        session
            .document()
            .changeSetup(setup -> setup.withMachine("cloud", null).withParameter("p", 16)));
    rig.settle();
    show(Tool.PROFILE);
    doOnFx(() -> ((SplitPane) rig.find(".tools").getParent().getParent()).setDividerPositions(0.2));
    doOnFx(session.profiling()::simulate);
    rig.settle();
    take("profile");

    rig.openStudy("inner-product");
    doOnFx(session.deriving()::optimize);
    rig.settle();
    show(Tool.SWEEP);
    doOnFx(() -> {
      ((SplitPane) rig.find(".tools").getParent().getParent()).setDividerPositions(0.14);
      session.sweeping().sizes().set("n=1e4,1e5,1e6,1e7");
      session.sweeping().threads().set("1,2");
      session.sweeping().lastOnly().set(true);
      session.sweeping().sweep();
    });
    rig.settle();
    take("sweep");
    rig.close();
  }

  private void show(Tool tool) {
    doOnFx(() -> {
      TabPane tools = (TabPane) rig.find(".tools");
      tools.getTabs().stream()
          .filter(tab -> tab.getText().equals(tool.title()))
          .forEach(tools.getSelectionModel()::select);
    });
  }

  private void useDarkTheme(boolean dark) {
    doOnFx(() ->
        ((MenuBar) rig.find(".menu-bar"))
            .getMenus().stream()
                .flatMap(menu -> menu.getItems().stream())
                .filter(item -> "Dark theme".equals(item.getText()))
                .forEach(item -> ((CheckMenuItem) item).setSelected(dark)));
  }

  private void take(String name) throws IOException {
    // The tree, the chart and the gallery arrive in their own time.
    Rig.pause(3000);
    Image shot = onFx(() -> rig.stage().getScene().snapshot(null));
    int width = (int) shot.getWidth();
    BufferedImage image =
        new BufferedImage(width, (int) shot.getHeight(), BufferedImage.TYPE_INT_RGB);
    for (int at = 0; at < width * image.getHeight(); at++) {
      image.setRGB(at % width, at / width, shot.getPixelReader().getArgb(at % width, at / width));
    }
    ImageIO.write(image, "png", folder.resolve(name + ".png").toFile());
  }
}
