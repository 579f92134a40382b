import { onBeforeUnmount, onMounted, ref, type Ref, type ShallowRef } from 'vue'

type Target = Readonly<ShallowRef<HTMLElement | null>>

/** It changes with the window's zoom, and from one monitor to another. */
export const pixelRatio = ref(devicePixelRatio)
addEventListener('resize', () => (pixelRatio.value = devicePixelRatio))

function observe(element: Target, observer: ResizeObserver | IntersectionObserver): void {
  onMounted(() => observer.observe(element.value!))
  onBeforeUnmount(() => observer.disconnect())
}

export function useWidth(element: Target): Ref<number> {
  const width = ref(0)
  const resized = new ResizeObserver((entries) => {
    // A change of size within this callback would be an error, so it waits for the next frame.
    requestAnimationFrame(() => (width.value = Math.floor(entries.at(-1)!.contentRect.width)))
  })
  onMounted(() => (width.value = element.value!.clientWidth))
  observe(element, resized)
  return width
}

/** Whether an element is on screen or about to be scrolled there. */
export function useNearness(element: Target): Ref<boolean> {
  const near = ref(false)
  const margins = { rootMargin: '300px', scrollMargin: '300px' }
  observe(element, new IntersectionObserver((entries) => (near.value = entries.at(-1)!.isIntersecting), margins))
  return near
}
