"""A taxonomy written for the tests, with the traps that ESCO has, so that linking is tested without outside data."""

from cypher.core.concepts import Concept, Edge

PROGRAMMING = "Writing, testing and running software in this programming language."
SKILLS = {
    **dict.fromkeys(["R", "SQL", "PHP", "C++", "C#", "JavaScript", "LESS"], PROGRAMMING),
    **{f"{name} (computer programming)": PROGRAMMING for name in ("Java", "Python", "Ruby", "Swift")},
    **{name: f"Speaking, reading and writing {name}." for name in ("French", "German", "Polish")},
    "administer medication": "Give patients their prescribed drugs, with less risk of error.",
    "acute care": "Short and swift treatment of severe illness in a hospital.",
    "first aid": "Help given at once to someone who is hurt.",
    "lead a team": "Direct and motivate a group of colleagues.",
    "analyse data": "Find patterns in figures with queries and statistics.",
    "build websites": "Write and publish web pages.",
    "deliver parcels": "Take packages by van to customers' doors.",
    "carry passengers": "Take people from place to place by bus or taxi.",
    "teach mathematics": "Instruct pupils in maths.",
    "teach politics": "Instruct university students in government.",
    "teach music": "Instruct pupils in singing and playing.",
    "weld metal": "Join steel parts with heat.",
    "bake bread": "Mix, prove and bake dough, as a baker or a cook does.",
    "lay stone": "Build walls as a mason does.",
    "manage pension schemes": "Run a pension or health insurance plan for staff.",
    "teach yoga": "Lead yoga classes.",
    "promote equal opportunity": "Make an employer value diversity.",
    "compile airport certification manuals": "Keep an airport's policies, procedures and equipment on record.",
}
OCCUPATIONS = {
    "nurse": (["staff nurse", "registered nurse"], ["administer medication", "acute care", "first aid"]),
    "data analyst": (["reporting analyst"], ["analyse data", "SQL", "R"]),
    "web developer": (["website developer"], ["build websites", "PHP", "JavaScript"]),
    "car and van delivery driver": (["driver", "van driver"], ["deliver parcels"]),
    "bus driver": (["driver"], ["carry passengers"]),
    "taxi driver": (["driver"], ["carry passengers"]),
    "maths teacher": (["teacher"], ["teach mathematics"]),
    "music teacher": (["teacher"], ["teach music"]),
    "yoga teacher": (["teacher"], ["teach yoga"]),
    "politics lecturer": (["teacher"], ["teach politics"]),
    "baker": ([], ["bake bread"]),
    "cook": ([], ["bake bread"]),
    "mason": ([], ["lay stone"]),
    "airport director": ([], ["compile airport certification manuals", "lead a team"]),
}


def small_taxonomy():
    concepts = [Concept(label, "Skill", label, "esco", description) for label, description in SKILLS.items()]
    edges = []
    for label, (aliases, skills) in OCCUPATIONS.items():
        description = f"A {label} is paid to {' and '.join(skills)}."
        concepts.append(Concept(label, "Occupation", label, "esco", description, aliases=tuple(aliases)))
        edges += [Edge(label, "essential_skill", skill) for skill in skills]
    return concepts, edges
