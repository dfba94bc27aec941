import java.nio.file.*;
import java.util.*;
import org.eclipse.emf.common.util.*;
import org.eclipse.emf.ecore.*;
import org.eclipse.emf.ecore.resource.*;
import org.eclipse.emf.ecore.resource.impl.*;
import org.eclipse.emf.ecore.util.*;
import org.eclipse.uml2.uml.resource.XMI2UMLResource;
import org.eclipse.uml2.uml.resources.util.UMLResourcesUtil;
import org.omg.sysml.interactive.*;

/** Given the SysML v2 library and files, prints lines of: file, ERROR, WARNING or COUNT, text. */
public class Judge {
    static String file;

    public static void main(String[] arguments) throws Exception {
        SysMLInteractive pilot = null;
        for (String name : Arrays.copyOfRange(arguments, 1, arguments.length)) {
            file = Path.of(name).getFileName().toString();
            if (name.endsWith(".xmi")) {
                uml(name);
                continue;
            }
            if (pilot == null) {
                pilot = SysMLInteractive.createInstance();
                pilot.loadLibrary(arguments[0]);
            }
            sysml(pilot, name);
        }
    }

    static void sysml(SysMLInteractive pilot, String name) throws Exception {
        SysMLInteractiveResult result = pilot.process(Files.readString(Path.of(name)), false);
        if (result.getException() != null) {
            say("ERROR", result.formatException());
            return;
        }
        for (var issue : result.getIssues()) {
            say(issue.getSeverity(), "line " + issue.getLineNumber() + ": " + issue.getMessage());
        }
        count(result.getRootElement());
    }

    static void uml(String name) {
        ResourceSet resources = UMLResourcesUtil.init(new ResourceSetImpl());
        // The last handler is the one that fetches web addresses.
        var handlers = resources.getURIConverter().getURIHandlers();
        handlers.set(handlers.size() - 1, new URIHandlerImpl() {
            public boolean canHandle(URI uri) {
                return uri.isArchive();
            }
        });
        Resource resource = XMI2UMLResource.Factory.INSTANCE.createResource(URI.createFileURI(name));
        resources.getResources().add(resource);
        try {
            resource.load(null);
        } catch (Exception error) {
            say("ERROR", error);
            return;
        }
        resource.getErrors().forEach(error -> say("ERROR", error.getMessage()));
        EObject model = resource.getContents().get(0);
        for (Diagnostic found : Diagnostician.INSTANCE.validate(model).getChildren()) {
            say(found.getSeverity() >= Diagnostic.ERROR ? "ERROR" : "WARNING", found.getMessage());
        }
        count(model);
    }

    static void count(EObject root) {
        Map<String, Integer> counts = new TreeMap<>();
        root.eAllContents().forEachRemaining(e -> counts.merge(e.eClass().getName(), 1, Integer::sum));
        counts.forEach((type, count) -> say("COUNT", type + " " + count));
    }

    static void say(Object what, Object text) {
        System.out.println(file + "\t" + what + "\t" + text.toString().replaceAll("\\s+", " "));
    }
}
