DECLARE_SOURCE;
DECLARE_SCREEN_TEXTURE(_Overlay);
DECLARE_TEXTURE(_DropNormalMap);

// Maximum extent of a drop from its column's center, in cells. A pixel therefore evaluates only its own column.
static const float MAX_RADIUS = 0.42;

// The contributions of all drops that cover a pixel.
struct DropSample { float coverage; float2 normal; float specular; float rim; };

// Lengths are in cells, and the origin is the bottom left of the drop's column.
struct Drop { float2 center; float radius; float stretch; float opacity; float spawnY; };

// The position of a drop in its repeating cycle of fade-in, lifetime and fade-out.
struct LifeCycle { float duration; int generation; float age; float envelope; };

float GetRadius() { return min(_DropRadius, MAX_RADIUS); }
float4 HashCell(int column, int row, int generation, int stream)
{
    return Hash(column, row, generation, 16 * GetSeed() + stream);
}
float ComputeActivation(float rank, float density) { return saturate(10 * (_GlobalRainAmount * density - 0.9 * rank)); }

LifeCycle ComputeLifeCycle(int column, int row, int stream)
{
    float4 timing = HashCell(column, row, 0, stream);
    LifeCycle life;
    life.duration = _Lifetime * (0.75 + 0.5 * timing.x);
    float cycles = _Time.y / life.duration + timing.y;
    life.generation = (int)floor(cycles);
    life.age = frac(cycles) * life.duration;
    life.envelope = Ease(life.age / (0.05 * life.duration)) * Ease((life.duration - life.age) / (0.15 * life.duration));
    return life;
}

// A runner is stationary for a random delay, and then accelerates to its terminal speed.
Drop ComputeRunner(int column, int runnerIndex, float screenHeight)
{
    LifeCycle life = ComputeLifeCycle(column, 0, 3 * runnerIndex);
    float4 random = HashCell(column, 0, life.generation, 3 * runnerIndex + 1);
    float4 timing = HashCell(column, 0, life.generation, 3 * runnerIndex + 2);
    float runTime = max(life.age - 0.3 * life.duration * timing.y, 0);
    float speedFraction = 1 - exp(-4 * runTime);
    float fallDistance = screenHeight * lerp(_MinSpeed, _MaxSpeed, random.y) * (runTime - speedFraction / 4);

    Drop drop;
    drop.radius = GetRadius() * (0.8 + 0.2 * random.z);
    drop.spawnY = screenHeight * (0.35 + 0.75 * timing.x);
    drop.center = float2(0.5 + (MAX_RADIUS - drop.radius) * ReducedSin(TAU * random.x + 0.7 * fallDistance),
                         drop.spawnY - fallDistance);
    drop.stretch = 1 + (_Stretch - 1) * speedFraction * (0.5 + 0.5 * random.y);
    drop.opacity = life.envelope * ComputeActivation(random.w, 1);
    return drop;
}

// Returns the opacity factor of a bead at height `y`: 0 in the trail directly behind `runner`, and 1 outside it.
float ComputeTrailMask(Drop runner, float y)
{
    float trailDistance = y - runner.center.y;
    return 1 - runner.opacity * SafeSmoothstep(-2, -0.7, trailDistance) * SafeSmoothstep(6, 1, trailDistance) *
           SafeSmoothstep(1.5, 0.7, y - runner.spawnY);
}

Drop ComputeBead(int column, float y, Drop runner1, Drop runner2)
{
    float shift = HashCell(column, 0, 0, 9).x;
    int row = (int)(y + shift);
    LifeCycle life = ComputeLifeCycle(column, row, 0);
    float4 random = HashCell(column, row, life.generation, 1);

    Drop drop = (Drop)0;
    drop.radius = GetRadius() * (0.45 + 0.55 * random.z * random.z);
    drop.center = float2(0.5, row - shift + 0.5) + (MAX_RADIUS - drop.radius) * (2 * random.xy - 1);
    drop.stretch = 1;
    drop.opacity = life.envelope * ComputeActivation(random.w, _BeadDensity) *
                   ComputeTrailMask(runner1, drop.center.y) * ComputeTrailMask(runner2, drop.center.y);
    return drop;
}

// Composites `drop` under the drops in `sum`. A stretched drop has a tapered tail above its center.
void AddDrop(inout DropSample sum, Drop drop, float2 columnPosition, float pixelSize)
{
    float2 offset = columnPosition - drop.center;
    float localY = offset.y / (offset.y > 0 ? drop.stretch * drop.radius : drop.radius);
    float2 local = float2(offset.x / (drop.radius * (1 - 0.6 * (1 - 1 / drop.stretch) * saturate(localY))), localY);
    float localRadius = length(local);
    float feather = max(2 * pixelSize, 0.15 * drop.radius);
    float weight = drop.opacity * Ease(((1 - localRadius) * drop.radius + min(0.5 * feather, 0.08)) / feather) *
                   (1 - sum.coverage);
#ifdef _USEDROPNORMALMAP_ON
    float2 dropNormal = UnpackNormalXY(SAMPLE_LOD0(_DropNormalMap, 0.5 * local + 0.5));
#else
    float2 dropNormal = local;
#endif
    sum.coverage += weight;
    sum.normal -= dropNormal * weight * drop.radius / GetRadius() * (1 + localRadius * localRadius) * _DistortStrength;
    sum.specular += weight * SafeSmoothstep(0.35, 0.05, length(local - float2(-0.25, 0.4)));
    sum.rim += weight * SafeSmoothstep(0.3, 0.9, localRadius) * (0.25 + 1.5 * local.y);
}

// The widely used sine hash. It calls sin() without range reduction, to compute the same bits as the C++ shader.
float SineHash(float2 cell) { return frac(sin(dot(cell, float2(12.9898, 78.233))) * 43758.5453); }

DropSample SampleDrops(float4 position)
{
    float2 gridSize = _GridCount * SOURCE_SIZE / max(SOURCE_SIZE.x, SOURCE_SIZE.y);
    float2 gridPosition = GetScreenUv(position) * gridSize;
    DropSample sum = (DropSample)0;
#ifdef _PATTERN_CELLS
    float offsetX = SineHash(floor(gridPosition));
    float fallPhase =
        frac(_Time.y * lerp(_MinSpeed, _MaxSpeed, SineHash(floor(gridPosition) + float2(17, 31))) + offsetX);
    float2 toCenter = GetRadius() + (1 - 2 * GetRadius()) * float2(offsetX, 1 - fallPhase) - frac(gridPosition);
    float coverage = SafeSmoothstep(GetRadius(), 0.4 * GetRadius(), length(toCenter)) *
                     SafeSmoothstep(0, 0.1, fallPhase) * SafeSmoothstep(1, 0.9, fallPhase) * _GlobalRainAmount;
    sum.coverage = saturate(coverage);
    sum.normal = normalize(toCenter + 1e-5) * coverage * _DistortStrength;
    sum.specular = saturate(sum.normal.x * sum.normal.y);
#else
    int column = (int)gridPosition.x;
    float2 columnPosition = float2(gridPosition.x - column, gridPosition.y);
    float pixelSize = gridSize.x / TARGET_SIZE.x;
    Drop runner1 = ComputeRunner(column, 1, gridSize.y);
    Drop runner2 = ComputeRunner(column, 2, gridSize.y);
    AddDrop(sum, runner1, columnPosition, pixelSize);
    AddDrop(sum, runner2, columnPosition, pixelSize);
    AddDrop(sum, ComputeBead(column, gridPosition.y, runner1, runner2), columnPosition, pixelSize);
#endif
    return sum;
}

float3 ShadeDrops(DropSample sum, float2 sourcePixel, float3 background)
{
    float attenuation = lerp(1 - _DarkAttenuation, 1, SafeSmoothstep(0.005, 0.05, ComputeLuminance(background)));
    float2 shift = sum.normal * _RefractionStrength * attenuation + sum.coverage * _StableOffset;
    float3 refracted = FILTER_SOURCE(sourcePixel + shift * float2(1, -1) * max(SOURCE_SIZE.x, SOURCE_SIZE.y)).rgb;
#ifndef _PATTERN_CELLS
    sum.specular *= attenuation;
#endif
    return refracted * exp2(-2 * _RimShade * sum.rim) + _Highlight * sum.specular;
}

float4 MainFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    DropSample sum = SampleDrops(i.position);
    float4 source = FETCH_SOURCE(GetPixelPosition(i.position));
    return sum.coverage > 0 ? float4(ShadeDrops(sum, GetPixelPosition(i.position), source.rgb), source.a) : source;
}

// With resolution_scale below 1, Overlay renders only the drops (premultiplied), and Composite blends them over the
// source.
float4 OverlayFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    DropSample sum = SampleDrops(i.position);
    float2 sourcePixel = GetPixelPosition(i.position) * (SOURCE_SIZE / TARGET_SIZE);
    return float4(ShadeDrops(sum, sourcePixel, FILTER_SOURCE(sourcePixel).rgb), 1) * saturate(4 * sum.coverage);
}

float4 CompositeFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float4 source = FETCH_SOURCE(GetPixelPosition(i.position));
    float4 overlay = SAMPLE_SCREEN(_Overlay, GetScreenUv(i.position));
    return float4(overlay.rgb + source.rgb * (1 - overlay.a), source.a);
}
