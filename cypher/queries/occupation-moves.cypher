:param {occupation: "bookkeeper", limit: 10};
// Occupations whose essential skills this one already covers best.
MATCH (a:Occupation) WHERE a.id = $occupation OR toLower(a.label) = toLower($occupation)
MATCH (a)-[:essential_skill|optional_skill]->(s)<-[:essential_skill]-(b:Occupation) WHERE b <> a
WITH b, count(DISTINCT s) AS shared
WITH b, shared, COUNT { (b)-[:essential_skill]->() } AS needed
RETURN b.label AS occupation, shared, needed - shared AS to_learn,
  COUNT { (b)<-[:requires_occupation]-(j) WHERE j.open AND coalesce(j.closes >= date(), true) } AS open_jobs
ORDER BY 1.0 * shared / needed DESC, occupation LIMIT $limit;
