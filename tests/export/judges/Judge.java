import java.nio.file.*;
import java.util.*;
import org.eclipse.emf.common.util.*;
import org.eclipse.emf.ecore.*;
import org.eclipse.emf.ecore.resource.*;
import org.eclipse.emf.ecore.resource.impl.*;
import org.eclipse.emf.ecore.util.*;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.eclipse.uml2.uml.Element;
import org.eclipse.uml2.uml.Model;
import org.eclipse.uml2.uml.Profile;
import org.eclipse.uml2.uml.Stereotype;
import org.eclipse.uml2.uml.UMLFactory;
import org.eclipse.uml2.uml.UMLPackage;
import org.eclipse.uml2.uml.resource.UMLResource;
import org.eclipse.uml2.uml.resource.XMI2UMLResource;
import org.eclipse.uml2.uml.util.UMLUtil;
import org.eclipse.uml2.uml.resources.util.UMLResourcesUtil;
import org.omg.sysml.interactive.*;

/**
 * Given the SysML v2 library, profile.txt and files, prints lines of: file, ERROR, WARNING or
 * COUNT, text.
 */
public class Judge {
    static String file;

    public static void main(String[] arguments) throws Exception {
        SysMLInteractive pilot = null;
        for (String name : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            file = Path.of(name).getFileName().toString();
            if (!name.endsWith(".sysml")) {
                uml(name, Path.of(arguments[1]));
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

    static void uml(String name, Path profile) throws Exception {
        ResourceSet resources = UMLResourcesUtil.init(new ResourceSetImpl());
        // The last handler is the one that fetches web addresses.
        var handlers = resources.getURIConverter().getURIHandlers();
        handlers.set(handlers.size() - 1, new URIHandlerImpl() {
            public boolean canHandle(URI uri) {
                return uri.isArchive();
            }
        });
        boolean papyrus = name.endsWith(".uml");
        if (papyrus) {
            standIn(resources, profile);
        }
        Resource.Factory factory = papyrus ? UMLResource.Factory.INSTANCE : XMI2UMLResource.Factory.INSTANCE;
        Resource resource = factory.createResource(URI.createFileURI(name));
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
        if (papyrus) {
            stereotypes(resource);
        }
    }

    /** Papyrus's profile is not to be had here. This one has its addresses, IDs and stereotypes. */
    static void standIn(ResourceSet resources, Path table) throws Exception {
        String address = "http://www.eclipse.org/papyrus/sysml/1.6/SysML";
        var metamodel = (Model) root(resources, UMLResource.UML_METAMODEL_URI);
        var primitives = (Model) root(resources, UMLResource.UML_PRIMITIVE_TYPES_LIBRARY_URI);
        var file = (XMLResource) resources.createResource(URI.createURI("pathmap://SysML16_PROFILES/SysML.profile.uml"));
        Profile whole = UMLFactory.eINSTANCE.createProfile();
        whole.setName("SysML");
        file.getContents().add(whole);
        file.setID(whole, "SysML");
        EPackage definition = whole.define();
        Map<String, Profile> parts = new TreeMap<>();
        for (String line : Files.readAllLines(table)) {
            String[] words = line.split(" ");
            if (line.startsWith("#")) {
                continue;
            }
            Profile part = parts.computeIfAbsent(words[0], n -> (Profile) whole.createNestedPackage(n, UMLPackage.Literals.PROFILE));
            file.setID(part, "SysML.package_packagedElement_" + words[1]);
            if (words.length > 2) {
                declare(part, words, metamodel, primitives);
            }
        }
        for (Profile part : parts.values()) {
            EPackage own = part.define();
            own.setName(part.getName().toLowerCase());
            own.setNsURI(address + "/" + part.getName());
            part.getEAnnotations().forEach(note -> note.getContents().remove(own));
            definition.getESubpackages().add(own);
            resources.getPackageRegistry().put(own.getNsURI(), own);
        }
        whole.getEAnnotations().forEach(note -> note.getContents().remove(definition));
        Resource ecore = new ResourceImpl(URI.createURI(address));
        ecore.getContents().add(definition);
        resources.getResources().add(ecore);
    }

    static void declare(Profile part, String[] words, Model metamodel, Model primitives) {
        Stereotype stereotype = part.createOwnedStereotype(words[2], false);
        for (String name : words[3].split(",")) {
            var metaclass = (org.eclipse.uml2.uml.Class) metamodel.getOwnedType(name);
            if (!part.getReferencedMetaclasses().contains(metaclass)) {
                part.createMetaclassReference(metaclass);
            }
            stereotype.createExtension(metaclass, false);
        }
        for (String property : Arrays.copyOfRange(words, 4, words.length)) {
            String[] named = property.replace("*", "").split(":");
            var type = (named[1].equals("String") ? primitives : metamodel).getOwnedType(named[1]);
            stereotype.createOwnedAttribute(named[0], type, 0, property.endsWith("*") ? -1 : 1);
        }
    }

    static EObject root(ResourceSet resources, String uri) {
        return resources.getResource(URI.createURI(uri), true).getContents().get(0);
    }

    /** Counts each as <<Name>>, if UML2 finds it on its element and its profile applied. */
    static void stereotypes(Resource resource) {
        Map<String, Integer> counts = new TreeMap<>();
        for (EObject application : resource.getContents().subList(1, resource.getContents().size())) {
            Element element = UMLUtil.getBaseElement(application);
            Stereotype stereotype = UMLUtil.getStereotype(application);
            if (element != null && element.isStereotypeApplied(stereotype) && element.isStereotypeApplicable(stereotype)) {
                counts.merge("<<" + stereotype.getName() + ">>", 1, Integer::sum);
            } else {
                say("ERROR", "not applied: " + application.eClass().getName());
            }
        }
        counts.forEach((name, count) -> say("COUNT", name + " " + count));
        EcoreUtil.UnresolvedProxyCrossReferencer.find(resource).keySet().forEach(proxy -> say("ERROR", "unresolved: " + proxy));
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
